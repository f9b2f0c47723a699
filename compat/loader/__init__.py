"""Behind input_data.py: finding, fetching and reading IDX files, and MNIST itself."""
