"""Lists the names of the API families that the runner supports whole. Only 1.15 runs it."""

import tensorflow as tf

CONTRIB = ["layers", "rnn", "framework", "seq2seq", "legacy_seq2seq", "crf", "lookup", "signal"]
CONTRIB += ["image", "data", "cudnn_rnn"]

for path in ["layers", "nn.rnn_cell", *(f"contrib.{family}" for family in CONTRIB)]:
    module = tf
    for name in path.split("."):
        module = getattr(module, name)
    for name in dir(module):
        if not name.startswith("_"):
            print(f"tf.{path}.{name}")
