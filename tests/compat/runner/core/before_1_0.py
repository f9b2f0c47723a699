"""The names and argument orders of 2016. before_1_0.txt is what TensorFlow 0.12.1 printed."""

import numpy as np
import tensorflow as tf

CALLS = """
mul(x, p); sub(x, p); neg(x); select(x > 0, t=x, e=p); complex_abs(tf.complex(x, p))
pack([x, p], axis=1); unpack(x); concat_v2([x, p], 1); concat(1, [x, p]); concat(0, values=[x, p])
concat(concat_dim=1, values=[x, p]); concat(tf.constant(1), [x, p], "named"); split(1, 2, x)
split(1, 2, value=x); split(split_dim=0, num_split=3, value=x); split_v(x, [1, 3], 1)
reverse(x, [False, True]); reverse(x, dims=[True, True])
batch_matmul(tf.pack([x]), tf.pack([p]), adj_y=True); zeros_initializer([2])
sparse_tensor_to_dense(tf.SparseTensor([[1]], [3.0], shape=[2]))
nn.softmax_cross_entropy_with_logits(x, p); nn.softmax_cross_entropy_with_logits(x, labels=p)
nn.softmax_cross_entropy_with_logits(x, p, 0); nn.sigmoid_cross_entropy_with_logits(x, p, "named")
nn.sigmoid_cross_entropy_with_logits(logits=x, targets=p)
nn.sparse_softmax_cross_entropy_with_logits(x, [0, 3, 1])
nn.nce_loss(p, tf.ones([3]), x, labels, 3, 3, sampled_values=sampled)
nn.sampled_softmax_loss(p, tf.ones([3]), x, labels, 3, 3, sampled_values=sampled)
nn.rnn(tf.nn.rnn_cell.OutputProjectionWrapper(cell, 1), [x, p], dtype=tf.float32)
nn.seq2seq.rnn_decoder([x, p], x[:, :2], cell)
nn.bidirectional_rnn(cell, cell, [x, p], dtype=tf.float32)[0]
"""


def flat(value):
    if type(value) is list or isinstance(value, tuple):
        return [number for part in value for number in flat(part)]
    return np.ravel(value).tolist()


for call in CALLS.strip().replace("\n", "; ").split("; "):
    with tf.Graph().as_default(), tf.Session() as session:
        tf.get_variable_scope().set_initializer(tf.constant_initializer(0.25))
        x = tf.constant(np.sin(np.arange(12.0)).reshape(3, 4), tf.float32)
        p = tf.nn.softmax(-x)
        labels = tf.constant([[0], [2], [1]], tf.int64)
        sampled = tf.nn.all_candidate_sampler(labels, 1, 3, True)
        cell = tf.nn.rnn_cell.BasicRNNCell(2)
        result = eval("tf." + call)
        session.run(tf.initialize_all_variables())
        print(call + " " + " ".join(map("{:.5f}".format, flat(session.run(result)))))

tf.scalar_summary("mean loss", 2.0)
tf.histogram_summary("weights", [1.0, 2.0])
tf.image_summary("digits", tf.zeros([3, 2, 2, 1]), max_images=2)
with tf.Session() as session:
    summary = tf.Summary.FromString(session.run(tf.merge_all_summaries()))
    writer = tf.train.SummaryWriter("logs", graph_def=session.graph_def)
    writer.add_summary(summary, 1)
    writer.close()
print(", ".join(value.tag for value in summary.value))
