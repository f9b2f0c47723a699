"""Every step takes all the rows, so a copy that starts from the same weights must end on them too.

whole_batch.py STYLE [WEIGHTS] prints how far its outputs spread.
"""

import sys

import numpy as np
import tensorflow as tf

style, weights = sys.argv[1], sys.argv[2:]
chance = np.random.RandomState(0)
rows = chance.normal(size=[160, 6]).astype("float32")
classes = rows[:, :3].argmax(1)

if style == "plain":
    x, y = tf.placeholder(tf.float32, [None, 6]), tf.placeholder(tf.int64, [None])
    training, rate = tf.placeholder(tf.bool, []), tf.placeholder(tf.float32, [])
    hidden = tf.layers.batch_normalization(
        tf.layers.dense(x, 8, use_bias=False), momentum=0.5, training=training
    )
    logits = tf.layers.dense(tf.tanh(hidden), 3)
    loss = tf.reduce_sum(tf.nn.sparse_softmax_cross_entropy_with_logits(labels=y, logits=logits))
    optimizer = tf.train.MomentumOptimizer(rate, 0.9)
    gradients, variables = zip(*optimizer.compute_gradients(loss))
    with tf.control_dependencies(tf.get_collection(tf.GraphKeys.UPDATE_OPS)):
        update = optimizer.apply_gradients(zip(tf.clip_by_global_norm(gradients, 9)[0], variables))
    session = tf.Session()
    session.run(tf.global_variables_initializer())
    for step in range(30):
        session.run(
            update, {x: rows[:60], y: classes[:60], training: True, rate: 0.01 * 0.95**step}
        )
    if weights:
        tf.train.Saver().restore(session, weights[0])
    outputs, _ = session.run([logits, loss], {x: rows[60:], y: classes[60:], training: False})
else:
    if style == "keras":
        import keras
    else:
        keras = tf.keras
    layers = keras.layers
    model = keras.Sequential(
        [layers.Dense(8, activation="tanh", input_shape=[6], kernel_regularizer="l2")]
    )
    model.add(layers.Dense(3, activation="softmax"))
    model.compile(keras.optimizers.RMSprop(0.02), "categorical_crossentropy", ["accuracy"])
    model.fit(rows[:60], np.eye(3)[classes[:60]], batch_size=60, epochs=30, verbose=0)
    if weights:
        model.load_weights(weights[0])
    model.evaluate(rows[60:], np.eye(3)[classes[60:]], verbose=0)
    outputs = model.predict(rows[60:])
print("OUTPUTS", np.ptp(outputs, 0).max())
