"""tf.contrib.legacy_seq2seq: decoders unrolled over lists of tensors, one for each step."""
