"""Undoes what TensorFlow itself has changed since 1.15."""
