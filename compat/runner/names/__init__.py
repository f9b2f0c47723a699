"""The table of 1.15's names, the modules made from it, and the refusals."""
