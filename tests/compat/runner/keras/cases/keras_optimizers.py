import tensorflow as tf
from tensorflow.examples.tutorials.mnist import input_data
from tensorflow.python.keras.optimizers import Adadelta, Adagrad, Nadam

K, mnist = tf.keras, input_data.read_data_sets("MNIST_data", one_hot=True)


def test_loss(optimizer):
    K.backend.clear_session()
    start = K.initializers.glorot_uniform(seed=1)
    net = K.Sequential(
        [K.layers.Dense(10, "softmax", kernel_initializer=start, input_shape=(784,))]
    )
    net.compile(optimizer(), "categorical_crossentropy")
    net.fit(mnist.train.images[:5000], mnist.train.labels[:5000], 100, verbose=0, shuffle=False)
    return "%.4f" % net.evaluate(mnist.test.images, mnist.test.labels, verbose=0)


print("ANSWER", *map(test_loss, [Adadelta, Adagrad, Nadam, lambda: "adagrad"]))
