"""tf.contrib.seq2seq: decoders that run in a loop of the graph."""
