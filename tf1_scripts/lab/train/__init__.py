"""The graph, its feeding and the loop. Training neither prints nor plots."""
