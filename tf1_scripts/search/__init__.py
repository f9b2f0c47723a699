"""What is behind remedy.py: the search for a cure, on a lifted script or on an arm."""
