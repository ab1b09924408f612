"""Opening and saving data, in any format."""
