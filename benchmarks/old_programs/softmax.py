"""Softmax regression."""

# mypy: allow-untyped-defs

import tensorflow as tf

from stopwatch import train_classifier

images = tf.placeholder(tf.float32, [None, 784])
logits = tf.matmul(images, tf.Variable(tf.zeros([784, 10]))) + tf.Variable(tf.zeros([10]))
train_classifier(images, logits, tf.train.GradientDescentOptimizer(0.5), steps=11000)
