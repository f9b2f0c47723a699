"""Undoes what Python and the libraries around TensorFlow have changed: a file each."""
