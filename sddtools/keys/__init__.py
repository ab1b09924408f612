"""Identification keys. docs/keys.md describes how they are built."""
