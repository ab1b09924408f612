"""Published descriptions and printed keys, read as data."""
