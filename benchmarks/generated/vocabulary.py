"""The functions that a generated program calls, besides TensorFlow's."""

# mypy: allow-untyped-defs

import numpy as np
import tensorflow as tf

feed: dict = {}
nudge = 0.0  # every number is off by about this share, to see whether rounding decides the result


def start(share):
    global nudge
    nudge = share
    feed.clear()
    tf.reset_default_graph()
    tf.set_random_seed(1)


def numbers(seed, shape):
    chance = np.random.RandomState(seed)
    return np.float32(chance.normal(size=shape) * (1 + nudge * chance.normal(size=shape)))


def const(seed, shape):
    return tf.constant(numbers(seed, shape))


def var(seed, shape):
    return tf.Variable(numbers(seed, shape))


def resource(seed, shape):
    return tf.Variable(numbers(seed, shape), use_resource=True)


def fed(seed, shape):
    return _placeholder(numbers(seed, shape), shape)


def batch(seed, shape):
    return _placeholder(numbers(seed, shape), [None, *shape[1:]])


def _placeholder(value, shape):
    tensor = tf.placeholder(value.dtype, shape)
    feed[tensor.name] = value
    return tensor


def spoilt(seed, x, value):
    """Ones, but for one."""
    array = np.ones(shape(x), np.float32)
    array.flat[seed % array.size] = value
    return _placeholder(array, array.shape) if seed % 3 else tf.constant(array)


def ids(seed, x, bad=None):
    array = np.random.RandomState(seed).randint(last(x), size=shape(x)[0], dtype=np.int32)
    array[-1] = array[-1] if bad is None else bad
    return _placeholder(array, array.shape) if seed % 3 else tf.constant(array)


def lengths(seed, x):
    return np.random.RandomState(seed).randint(3, size=shape(x)[0])


def texts(count, bad):
    return ["oops" if n == bad else str(n) for n in range(count)]


def shape(x):
    return [size or len(feed["Placeholder:0"]) for size in x.shape.as_list()]


def last(x):
    return shape(x)[-1]


def ones(x):
    return [1] * len(shape(x))


def shaped(tensor, like):
    tensor.set_shape(like.shape)
    return tensor


def rows(x):
    return x if len(shape(x)) == 2 else tf.reshape(x, [-1, int(np.prod(shape(x)[1:]))])


def steps(x):
    return x if len(shape(x)) == 3 else _filling(x, [4, 6])


def image(x):
    return x if len(shape(x)) == 4 and min(shape(x)[1:3]) > 2 else _filling(x, [4, 4, 3])


def _filling(x, sizes):
    count = int(np.prod(sizes))
    return tf.reshape(tf.gather(rows(x), np.arange(count) % last(rows(x)), axis=1), [-1, *sizes])


def square(x, diagonal):
    """A symmetric matrix, which is positive definite if `diagonal` is positive."""
    x = tf.tanh(rows(x))
    return tf.matmul(x, x, transpose_b=True) / last(x) + diagonal * tf.eye(shape(x)[0])


def halve(array):
    return array / 2


def halve_in_place(array):
    array /= 2
    return array


def refuse(array):
    raise ValueError


def widen(array):
    return np.float64(array)


def twice(x):
    return tf.data.Dataset.from_tensors(x).repeat(2)


def in_dataset(function):
    def apply(x):
        return tf.stop_gradient(
            tf.data.experimental.get_single_element(tf.data.Dataset.from_tensors(x).map(function))
        )

    return apply


def plain():
    return _initialized(tf.Session())


def configured():
    return _initialized(tf.Session(config=tf.ConfigProto(allow_soft_placement=True)))


class interactive:
    def __enter__(self):
        self.session = _initialized(tf.InteractiveSession())
        return self.session

    def __exit__(self, *error):
        self.session.close()


def monitored():
    return tf.train.MonitoredSession()


def _initialized(session):
    session.run(tf.global_variables_initializer())
    return session


def evaluate(x, opened):
    """Twice, since the first run may have spoilt a constant or a variable."""
    with opened() as session:
        return [session.run(x, feed) for _ in range(2)]


def frozen(x, opened):
    with plain() as session:
        graph = tf.graph_util.convert_variables_to_constants(
            session, session.graph_def, [x.op.name]
        )
    kept = {f"{node.name}:0" for node in graph.node}
    with tf.Graph().as_default():
        tf.import_graph_def(graph, name="")
        with opened() as session:
            return [session.run(x.name, {name: feed[name] for name in kept & set(feed)})]


def gradients(x, opened):
    sources = [*map(tf.get_default_graph().get_tensor_by_name, feed), *tf.trainable_variables()]
    slopes = tf.gradients(tf.sin(x), [source for source in sources if source.dtype.is_floating])
    wanted = [x, *(tf.convert_to_tensor(slope) for slope in slopes if slope is not None)]
    with opened() as session:
        return session.run(wanted, feed)


def trained(x, optimizer, opened):
    loss = tf.reduce_mean(tf.square(tf.tanh(x) - var(1, [])))
    with tf.control_dependencies(tf.get_collection(tf.GraphKeys.UPDATE_OPS)):
        step = optimizer.minimize(loss, gate_gradients=optimizer.GATE_GRAPH)
    with opened() as session:
        losses = [session.run([loss, step], feed)[0] for _ in range(2)]
        return [*losses, *session.run(tf.trainable_variables())]


def drained(data, opened, twice_over):
    """The first elements and errors, and those after the iterator is started again."""
    iterator = data.make_initializable_iterator()
    element, seen = iterator.get_next(), []
    with opened() as session:
        for _ in range(1 + twice_over):
            session.run(iterator.initializer)
            for _ in range(40):
                try:
                    seen.append(session.run(element))
                except tf.errors.OpError as error:
                    seen.append(type(error).__name__)
                    if isinstance(error, tf.errors.OutOfRangeError):
                        break
    return seen
