"""The gap, measured on a copy of the graph from what was recorded."""
