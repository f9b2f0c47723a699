"""The data sets: a file for each source and format."""
