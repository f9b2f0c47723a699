"""Opens the model files that 1.15 wrote, predicts, and trains them on under a new loss.

With --save, on 1.15, it writes them: a .meta with its checkpoint, a frozen graph and a SavedModel.
"""

import os
import shutil
import sys

import tensorflow as tf

import probe

ARCHIVE = os.path.splitext(os.path.abspath(__file__))[0]
CHECKPOINT, FROZEN, SAVED = "models/model", "models/frozen.pb", "models/saved"
FEED = {"x:0": probe.noise("images", 2, 3, 3, 1)}
OUTPUTS = ["features:0", "beams:0", "crossed:0", "keyed:0"]

if sys.version_info < (3, 8):  # 1.15 knows these ops only once their modules are loaded
    from tensorflow.contrib import rnn, seq2seq
    from tensorflow.contrib.layers.python.ops.sparse_feature_cross_op import sparse_feature_cross


def save():
    x = tf.placeholder(tf.float32, [None, 3, 3, 1], "x")
    net = tf.layers.batch_normalization(tf.layers.conv2d(x, 2, 2), training=False)
    tf.gradients(net, x)  # a graph for training holds these, with shapes that have since changed
    steps = tf.unstack(tf.reshape(net, [-1, 2, 4]), axis=1)
    cell = rnn.MultiRNNCell([rnn.LSTMBlockCell(3), rnn.GRUBlockCell(3)])
    features = tf.identity(rnn.static_rnn(cell, steps, dtype=tf.float32)[0][-1], "features")
    decoder = seq2seq.BeamSearchDecoder(
        rnn.BasicRNNCell(3),
        embedding=10 * probe.noise("embedding", 4, 3) - 5,
        start_tokens=tf.zeros([tf.shape(x)[0]], tf.int32),
        end_token=3,
        initial_state=seq2seq.tile_batch(features, 2),
        beam_width=2,
    )
    tf.identity(seq2seq.dynamic_decode(decoder, maximum_iterations=4)[0].predicted_ids, "beams")
    numbers, words = tf.constant([[1], [2]]), tf.string_split(["a b", "c"])
    for name, key in [("crossed", None), ("keyed", 7)]:
        cross = sparse_feature_cross([numbers, words], True, 1000, hash_key=key)
        tf.sparse.to_dense(cross, name=name)

    with tf.Session() as session:
        probe.initialize(session)
        tf.saved_model.simple_save(
            session, SAVED, {"x": x}, {"beams": session.graph.get_tensor_by_name("beams:0")}
        )
        tf.train.Saver().save(session, CHECKPOINT, write_state=False)
        names = [name[:-2] for name in OUTPUTS]
        frozen = tf.graph_util.convert_variables_to_constants(session, session.graph_def, names)
        tf.train.write_graph(frozen, ".", FROZEN, as_text=False)
    shutil.make_archive(ARCHIVE, "zip", "models")


def predict(label, session):
    features, *ids = session.run(OUTPUTS, FEED)
    probe.show(f"{label} {[each.tolist() for each in ids]}", features)
    print(" ", session.graph.get_tensor_by_name("beams:0").shape.as_list())


if "--save" in sys.argv:
    save()
    sys.exit()
shutil.unpack_archive(ARCHIVE + ".zip", "models")

with open(FROZEN, "rb") as file, tf.Session(graph=tf.Graph()) as session:
    tf.import_graph_def(tf.GraphDef.FromString(file.read()), name="")
    predict("frozen", session)

with tf.Session(graph=tf.Graph()) as session:
    tf.saved_model.loader.load(session, ["serve"], SAVED)
    predict("SavedModel", session)

with tf.Session(graph=tf.Graph()) as session:
    saver = tf.train.import_meta_graph(CHECKPOINT + ".meta")
    saver.restore(session, CHECKPOINT)
    predict("meta", session)
    loss = tf.reduce_sum(tf.square(session.graph.get_tensor_by_name("features:0") - 1))
    session.run(tf.train.GradientDescentOptimizer(0.5).minimize(loss), FEED)
    probe.show("trained", session.run(tf.trainable_variables()))
    again = saver.save(session, "./again")

with tf.Session(graph=tf.Graph()) as session:
    tf.train.import_meta_graph(again + ".meta").restore(session, again)
    predict("saved again", session)
