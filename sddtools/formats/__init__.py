"""Readers and writers, one package a format. Formats meet only in the model."""
