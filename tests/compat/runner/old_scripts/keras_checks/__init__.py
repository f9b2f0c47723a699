"""Checks that run on either Keras. Each takes `keras` or `tf.keras`. Helpers, not scripts."""
