"""tf.contrib.learn.preprocessing: text and categories to numbers. It needs no TensorFlow."""
