"""The tf.keras of TensorFlow 1, made from tf-keras. real/ has `import keras`."""
