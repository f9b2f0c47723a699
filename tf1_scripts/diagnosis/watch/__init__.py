"""What is recorded while the script runs."""
