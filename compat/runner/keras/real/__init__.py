"""`import keras`: the real Keras 2.2.4, and what it needs to run today."""
