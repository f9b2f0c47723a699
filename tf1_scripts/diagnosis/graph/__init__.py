"""What a graph means, read from its structure. Nothing here adds an op or runs one."""
