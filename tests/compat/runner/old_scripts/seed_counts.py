"""With only a graph-level seed, an op's seed is the count of ops before it.

For each call this prints the seeds of its random ops, then the next seed, then the next seed after
its gradient: with an unknown batch size, with a known one, and inside a loop.
"""

import tensorflow as tf

ANYWHERE = """
x + y; x + b; x + 1; 1 - x; x * y; 2 * x; x / y; x / 2; c / 2; x ** 2; x % 2; x @ w; x[:, -1]; w[0]
tf.maximum(x, 0.2 * x); tf.squared_difference(x, y); tf.sign(x); tf.div_no_nan(x, y)
tf.nn.elu(x); tf.nn.selu(x); tf.nn.softplus(x); tf.nn.l2_normalize(x, 1); tf.nn.moments(x, [0])
tf.nn.embedding_lookup(w, ids); tf.reduce_sum(x); tf.reduce_sum(x, 1); tf.reduce_sum(x, 1, True)
tf.reduce_sum(c); tf.reduce_mean(x); tf.reduce_mean(x, 1); tf.reduce_max(x, 1, True)
tf.reduce_prod(x, 1); tf.reduce_logsumexp(x, 1); tf.norm(x); tf.tensordot(steps, w, 1)
tf.einsum("ijk,kl->ijl", steps, w); tf.reshape(x, [-1]); tf.split(x, 2, 1); tf.clip_by_norm(x, 1)
tf.clip_by_value(x, 0, 1); tf.zeros([tf.shape(x)[0], 3]); tf.boolean_mask(x, ids > 0)
tf.random_uniform([2]); tf.random_gamma([2], 1.0); tf.nn.dropout(x, 0.5); tf.nn.dropout(x, c)
tf.layers.dropout(x, training=flag); tf.layers.dense(steps, 2); tf.layers.conv2d(images, 2, 3)
tf.layers.flatten(images); layers.layer_norm(x); rnn.GRUCell(4)(x, y); rnn.LSTMCell(4)(x, (x, y))
"""
OUTSIDE_LOOPS = """
tf.reduce_mean(w); tf.reduce_min(w); tf.gather(x, ids, axis=1); tf.boolean_mask(ids, ids > 0)
x[:ids[0]]; x[ids[0]:, 1]; x[:, ids[0]:ids[1]]; w[:ids[0]]; tf.sparse_placeholder(tf.bool, [2, 3])
tf.nn.embedding_lookup(tf.get_variable("a", [3, 3], use_resource=True), ids)
tf.nn.embedding_lookup_sparse(w, tf.sparse_placeholder(tf.int64), None)
tf.eye(3); tf.linspace(0.0, 1.0, 3); tf.map_fn(tf.tanh, x); tf.scan(tf.add, x)
tf.one_hot(ids, 3, 0.9, 0.05); tf.confusion_matrix(ids, ids); tf.multinomial(x, 1)
tf.nn.sparse_softmax_cross_entropy_with_logits(labels=ids, logits=x)
tf.losses.softmax_cross_entropy(y, x); tf.losses.mean_squared_error(y, x)
tf.get_variable("a", [3], regularizer=layers.l2_regularizer(0.1))
tf.get_variable("a", [3], regularizer=tf.nn.l2_loss), tf.losses.get_regularization_loss()
tf.layers.conv1d(steps, 2, 2); tf.layers.conv2d(images, 2, 3, dilation_rate=2)
tf.layers.conv3d(images[..., None], 2, 2); tf.layers.separable_conv2d(images, 2, 3)
tf.layers.conv2d_transpose(images, 2, 3); tf.layers.batch_normalization(x, training=flag)
tf.layers.batch_normalization(images); tf.layers.batch_normalization(images, training=True)
tf.layers.batch_normalization(images, training=flag); layers.fully_connected(x, 2)
layers.conv2d(images, 2, 3); layers.conv2d_transpose(images, 2, 3); layers.flatten(images)
layers.batch_norm(images); layers.instance_norm(images); layers.dropout(x, c, is_training=flag)
rnn.static_rnn(rnn.DropoutWrapper(rnn.BasicLSTMCell(4), 0.5, c), [x, y], dtype=tf.float32)
tf.nn.dynamic_rnn(rnn.DropoutWrapper(rnn.BasicLSTMCell(4), 0.5, c), steps, ids, dtype=tf.float32)
tf.nn.bidirectional_dynamic_rnn(rnn.GRUCell(4), rnn.BasicRNNCell(4), steps, dtype=tf.float32)
tf.image.random_flip_left_right(images); tf.image.per_image_standardization(images[0])
tf.image.resize_image_with_crop_or_pad(images, 10, 10); tf.image.rgb_to_grayscale(images[0])
tf.gradients(tf.nn.l2_loss(tf.gradients(tf.nn.leaky_relu(x @ w + b), x)[0]), w)[0].op
tf.train.AdamOptimizer().minimize(tf.nn.l2_loss(x @ w + b), tf.train.create_global_step())
tf.clip_by_global_norm([x, y], 1.0)[1].op; tf.clip_by_global_norm([x, y], c)[1].op
tf.train.polynomial_decay(0.1, ids[0], 10).op; tf.train.Saver(); tf.train.Saver(sharded=True)
tf.summary.histogram("w", w), tf.summary.scalar("c", c), tf.summary.merge_all()
tf.data.Dataset.range(4).shuffle(3).repeat().batch(2).make_initializable_iterator().get_next()
tf.data.Dataset.range(4).make_one_shot_iterator().get_next(); tf.train.shuffle_batch([b], 2, 9, 1)
tf.parse_single_example("", {"a": tf.FixedLenFeature([], tf.int64)})
tf.image.decode_image(tf.constant(""))
"""


def inputs(batch):
    shapes = {"x": [batch, 4], "y": [batch, 4], "c": [], "steps": [batch, 3, 4]}
    shapes["images"] = [batch, 8, 8, 3]
    made = {name: tf.placeholder(tf.float32, shape) for name, shape in shapes.items()}
    made.update(ids=tf.placeholder(tf.int32, [batch]), flag=tf.placeholder(tf.bool, []))
    return dict(made, w=tf.Variable(tf.zeros([4, 4])), b=tf.Variable(tf.zeros([4])))


def floats(value):
    return [v for v in tf.nest.flatten(value) if getattr(v, "dtype", None) == tf.float32]


def plain(call, given):
    return eval(call, dict(given, tf=tf, layers=tf.contrib.layers, rnn=tf.contrib.rnn))


def in_a_loop(call, given):
    def body(step, total):
        fresh = {name: tf.identity(value) for name, value in given.items()}
        return step + 1, total + tf.nn.l2_loss(floats(plain(call, fresh))[0])

    return tf.while_loop(lambda step, total: step < 2, body, [0, 0.0])


def seeds(call, build, batch):
    with tf.Graph().as_default() as graph:
        tf.set_random_seed(1)
        given = inputs(batch)
        outputs = floats(build(call, given))[:1]
        ops = [op for op in graph.get_operations() if "seed2" in op.node_def.attr]
        found = [op.get_attr("seed2") for op in ops] + [tf.get_seed(None)[1]]
        if outputs:
            sources = floats(given) + tf.trainable_variables()[2:]
            tf.gradients(outputs, sources, gate_gradients=True)  # as `minimize` does
        return [*found, tf.get_seed(None)[1]]


def check(calls, *ways):
    for call in calls.strip().replace("\n", "; ").split("; "):
        print(call, *(seeds(call, *way) for way in ways))


check(ANYWHERE, (plain, None), (plain, 300), (in_a_loop, None))
check(OUTSIDE_LOOPS, (plain, None), (plain, 300))
