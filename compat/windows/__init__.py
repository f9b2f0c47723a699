"""Mends what only the Windows build of TensorFlow gets wrong."""
