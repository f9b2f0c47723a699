"""What makes a step faster. Without it, every number is the same."""
