"""A convolution with batch norm, fed by tf.data, on a fed rate that falls. Odd digit or even?"""

import numpy as np
import tensorflow as tf

tf.set_random_seed(1)
(images, labels), _ = tf.keras.datasets.mnist.load_data()
images, labels = (
    np.float32(images[:1400, ::2, ::2, None] / 127.5 - 1),
    np.float32(labels[:1400, None] % 2),
)
train = (
    tf.data.Dataset.from_tensor_slices((images[:400], labels[:400])).shuffle(400).repeat().batch(20)
)
test = tf.data.Dataset.from_tensor_slices((images[400:], labels[400:])).batch(1000)
iterator = tf.data.Iterator.from_structure(train.output_types, train.output_shapes)
x, y = iterator.get_next()

training, rate = tf.placeholder_with_default(False, []), tf.placeholder(tf.float32, [])
maps = tf.layers.batch_normalization(tf.layers.conv2d(x, 8, 3), momentum=0.9, training=training)
flat = tf.layers.flatten(tf.layers.max_pooling2d(tf.nn.relu(maps), 2, 2))
logits = tf.layers.dense(flat, 1)
loss = tf.reduce_sum(tf.nn.sigmoid_cross_entropy_with_logits(labels=y, logits=logits))
optimizer = tf.train.MomentumOptimizer(rate, 0.9)
gradients, variables = zip(*optimizer.compute_gradients(loss))
with tf.control_dependencies(tf.get_collection(tf.GraphKeys.UPDATE_OPS)):
    update = optimizer.apply_gradients(zip(tf.clip_by_global_norm(gradients, 20)[0], variables))
accuracy = tf.reduce_mean(tf.cast(tf.equal(logits > 0, y > 0.5), tf.float32))

with tf.Session() as session:
    session.run([tf.global_variables_initializer(), iterator.make_initializer(train)])
    for step in range(300):
        session.run(update, {training: True, rate: 0.004 * 0.99**step})
    session.run(iterator.make_initializer(test))
    print("accuracy", session.run(accuracy))
