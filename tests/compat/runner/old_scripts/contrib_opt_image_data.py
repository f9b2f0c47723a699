"""tf.contrib.opt, image and data, the names that were only renamed, and two private modules."""

import sqlite3

import numpy as np
import tensorflow as tf
from tensorflow.contrib import data, image, opt
from tensorflow.python import pywrap_tensorflow
from tensorflow.python.training import training_ops

import probe

Dataset = tf.data.Dataset


def trained(make_optimizer, decays_some=False, **options):
    """Dense and sparse steps on both kinds of variable. No gradient reads a weight, since 1.15's
    decay would race with it."""
    tf.reset_default_graph()
    rows, scale = tf.placeholder(tf.int32), tf.placeholder(tf.float32, [])
    weights = [
        tf.Variable(probe.noise(str(number), 4, 2), use_resource=number > 1) for number in range(4)
    ]
    used = weights[::2] + [tf.gather(table, rows) for table in weights[1::2]]
    loss = tf.add_n([tf.reduce_sum(each * [scale, 0.3]) for each in used])
    optimizer = make_optimizer()
    if decays_some:
        step = optimizer.apply_gradients(
            optimizer.compute_gradients(loss), decay_var_list=weights[1:3]
        )
    else:
        step = optimizer.minimize(loss, **{name: weights[:1] for name in options})
    session = tf.Session()
    session.run(tf.global_variables_initializer())
    for feed in [([0, 1, 1], 1.0), ([2], -2.0), ([0, 3], 0.5)]:
        session.run(step, dict(zip((rows, scale), feed)))
    print(*(each.op.name for each in tf.global_variables()[4:7]))
    probe.show(" ", session.run(tf.global_variables()))
    return optimizer, session


trained(lambda: opt.LazyAdamOptimizer(0.1))
trained(lambda: opt.NadamOptimizer(0.1, 0.8, epsilon=0.01))
trained(lambda: opt.AdamWOptimizer(0.1, 0.05), decay_var_list=True)
trained(lambda: opt.MomentumWOptimizer(tf.constant(0.1), 0.05, 0.9, use_nesterov=True), True)
trained(
    lambda: opt.extend_with_decoupled_weight_decay(tf.train.RMSPropOptimizer)(
        weight_decay=0.1, learning_rate=0.1
    )
)
averaging, session = trained(
    lambda: opt.MovingAverageOptimizer(tf.train.MomentumOptimizer(0.1, 0.5), 0.6)
)
tf.train.Saver().restore(session, averaging.swapping_saver().save(session, "./swapped"))
probe.show("swapped", session.run(tf.global_variables()))

tf.reset_default_graph()
session = tf.Session()
pictures = tf.constant(probe.noise("pictures", 2, 5, 6, 3))
any_size = tf.placeholder_with_default(pictures, [None, None, None, 3])
slant = [1.1, 0.2, -0.5, 0.1, 0.9, 0.3, 0.01, 0.02]
turns = image.angles_to_projective_transforms([0.3, -1.0], 5, 6)
for label, result in {
    "rotate": image.rotate(pictures, [0.4, -2.0]),
    "one": image.rotate(pictures[0], np.pi / 2, "BILINEAR"),
    "grey": image.rotate(pictures[0, :, :, 0], 0.7, "bilinear"),
    "bytes": image.rotate(tf.cast(pictures * 255, tf.uint8), 0.4, "BILINEAR"),
    "any size": image.rotate(any_size, 0.4),
    "translate": image.translate(pictures, [[1, -2], [0.5, -0.5]]),
    "by a part": image.translate(pictures[0], [0.25, 1.5], "BILINEAR"),
    "transform": image.transform(pictures, slant, "BILINEAR", [3, 8]),
    "compose": image.compose_transforms(turns, [slant, slant], turns),
    "matrices": image.matrices_to_flat_transforms(2 * image.flat_transforms_to_matrices(slant)),
}.items():
    gradients = tf.gradients(result**2, pictures) if result.dtype.is_floating else []
    used = [gradient for gradient in gradients if gradient is not None]
    probe.show(f"{label} {result.dtype.name} {result.shape.as_list()}", session.run([result, used]))


def plain(value):
    if isinstance(value, tf.SparseTensorValue):
        return [part.tolist() for part in value]
    if isinstance(value, dict):
        return {key: plain(value[key]) for key in sorted(value)}
    return tuple(map(plain, value)) if isinstance(value, tuple) else np.asarray(value).tolist()


def read(label, dataset):
    iterator, seen = tf.data.make_initializable_iterator(dataset), []
    element = iterator.get_next()
    session.run(iterator.initializer)
    try:
        while len(seen) < 12:
            seen.append(plain(session.run(element)))
    except tf.errors.OpError as error:
        seen.append(type(error).__name__)
    shapes = tf.nest.flatten(tf.data.get_output_shapes(dataset))
    print(label, [shape.as_list() if shape else None for shape in shapes], seen)


numbers = Dataset.range(7)
runs = numbers.map(tf.range)
total = data.Reducer(lambda key: np.int64(0), lambda sum_, x: sum_ + x, lambda sum_: sum_ * 10)
with open("table.csv", "w") as file:
    file.write('a,b,c\n1,2.5,x\n3,,"y,z"\n5,0.5,\n7,1.5,w\n')
with sqlite3.connect("table.db") as base:
    base.executescript("create table t (a); insert into t values (4), (2);")
examples = [tf.train.Example() for _ in range(5)]
for number, example in enumerate(examples):
    example.features.feature["n"].int64_list.value.append(number)
records = Dataset.from_tensor_slices([example.SerializeToString() for example in examples])
session.run(data.TFRecordWriter("records").write(records))
features = {"n": tf.FixedLenFeature([], tf.int64)}

for label, (source, transformation) in {
    "drop": (numbers, data.batch_and_drop_remainder(3)),
    "padded": (runs, data.padded_batch_and_drop_remainder(3, [None], np.int64(-1))),
    "slide": (numbers, data.sliding_window_batch(3, 2)),
    "slide pairs": (
        numbers.map(lambda n: (n, {"minus": -n})),
        data.sliding_window_batch(2, window_shift=2, window_stride=3),
    ),
    "shape": (runs.skip(2), data.assert_element_shape(tf.TensorShape([2]))),
    "bucket": (runs, data.bucket_by_sequence_length(tf.size, [3], [2, 3])),
    "sparse": (runs.take(3), data.dense_to_sparse_batch(2, [4])),
    "enumerate": (numbers.take(2), data.enumerate_dataset(5)),
    "reducer": (numbers.take(1).repeat(3), data.group_by_reducer(lambda n: n % 2, total)),
    "window": (numbers, data.group_by_window(lambda n: n % 2, lambda _, w: w.batch(2), 2)),
    "errors": (numbers.map(lambda n: tf.gather([5, 6], n % 3)), data.ignore_errors()),
    "map and batch": (numbers, data.map_and_batch(tf.square, 3)),
    "interleave": (numbers.take(5), data.parallel_interleave(Dataset.range, 2, 2)),
    "sloppy": (numbers.take(4), data.sloppy_interleave(Dataset.range, 1)),
    "parse": (records.batch(2), data.parse_example_dataset(features)),
    "resample": (
        Dataset.range(40).map(tf.to_int32),
        data.rejection_resample(lambda n: n % 4 // 3, [0.5, 0.5], [0.75, 0.25], seed=1),
    ),
    "scan": (numbers, data.scan(np.int64(0), lambda sum_, n: (sum_ + n, sum_))),
    "shuffle": (numbers, data.shuffle_and_repeat(4, 2, seed=1)),
    "unbatch": (numbers.batch(3), data.unbatch()),
    "unique": (numbers.map(lambda n: n % 3), data.unique()),
    "copy": (numbers, data.copy_to_device("/cpu:0")),
    "prefetch": (numbers, data.prefetch_to_device("/cpu:0")),
}.items():
    read(label, source.apply(transformation))
read("counter", data.Counter(3, 2))
read("random", data.RandomDataset(1))
read("csv", data.CsvDataset("table.csv", [[0], [9.0], ["none"]], header=True))
read("make csv", data.make_csv_dataset("table.csv", 3, label_name="a", shuffle_seed=1).take(3))
read("sql", data.SqlDataset("sqlite", "table.db", "select a from t", (tf.int32,)))
read("features", data.make_batched_features_dataset("records", 2, features, shuffle_seed=1))
read("choose", data.choose_from_datasets([numbers.take(1), numbers], Dataset.range(2).repeat(3)))
read("sample", data.sample_from_datasets([numbers.take(2), numbers.skip(2)], [0.6, 0.4], seed=1))
optional = data.get_next_as_optional(tf.data.make_one_shot_iterator(numbers.skip(3)))
for result in [
    data.reduce_dataset(numbers, total),
    data.get_single_element(numbers.batch(9)),
    data.read_batch_features("records", 2, features, randomize_input=False),
    optional.get_value(),
    tf.contrib.framework.sort([2, 3, 1], direction="DESCENDING"),
    tf.contrib.framework.argsort([2.0, 3.0, 1.0, 2.0]),
]:
    print(plain(session.run(result)))
print(tf.contrib.util.constant_value(tf.constant(2) + 0 * tf.placeholder(tf.int32)))

weight = tf.Variable(1.0)
session.run(weight.initializer)
print(session.run(training_ops.apply_gradient_descent(weight, 0.5, 1.0)))

writer = pywrap_tensorflow.EventsWriter(b"./events")
writer.WriteEvent(tf.Event(step=3, summary={"value": [{"tag": "loss", "simple_value": 0.5}]}))
writer.Flush()
writer.Close()
for event in tf.train.summary_iterator(writer.FileName()):
    print(event.step, [(value.tag, value.simple_value) for value in event.summary.value])
