"""Ranges as floras print them."""
