import tensorflow as tf
from keras.datasets import mnist

(images, labels), (_, test_labels) = mnist.load_data()
assert (tf.keras.datasets.mnist.load_data()[0][0] == images).all()
images[0] = 0  # a script may write to its arrays
print("ANSWER", images.shape, images.dtype, labels[:3].tolist(), sum(test_labels))
