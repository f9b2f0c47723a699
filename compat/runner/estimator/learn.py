"""The modes of tf.contrib.learn, which scripts also use with no Estimator."""


class ModeKeys:
    TRAIN = "train"
    EVAL = "eval"
    INFER = "infer"
