"""The articles' listings, ported whole: each is one file of ordinary TensorFlow 1."""
