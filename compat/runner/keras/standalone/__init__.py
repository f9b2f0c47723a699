"""`import keras`: Keras 2.2.4, made from tf-keras."""
