"""tf.contrib.cudnn_rnn, from ordinary ops, so that it needs no GPU."""
