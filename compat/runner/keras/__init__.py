"""The Keras of TensorFlow 1, made from tf-keras."""
