"""What to use instead of the parts of tf.contrib that are refused."""

OTHER_DATA_SETS = "only MNIST is here; use tf.keras.datasets or sklearn.datasets"

ADVICE = {
    "contrib": {
        "tensor_forest": "use sklearn.ensemble.RandomForestClassifier",
        "boosted_trees": "use sklearn.ensemble.HistGradientBoostingClassifier",
        "linear_optimizer": "use tf.train.FtrlOptimizer",
        "timeseries": "use tf.keras.layers.LSTM on windows of the series",
        "cudnn_rnn": "use tf.contrib.rnn.LSTMBlockFusedCell or tf.keras.layers.LSTM",
        "opt": "use tf.train.AdamOptimizer or another optimizer beside it",
        "image": "use tf.image, or tf.raw_ops.ImageProjectiveTransformV2 to rotate, shift or warp",
        "deprecated": "use tf.summary",
        "nn": "use tf.nn, or tf.keras.layers.AlphaDropout for alpha_dropout",
    },
    "contrib.data": {
        "batch_and_drop_remainder": "use dataset.batch(size, drop_remainder=True)",
        "padded_batch_and_drop_remainder": "use dataset.padded_batch(..., drop_remainder=True)",
        "sliding_window_batch": "use dataset.window(size, 1, 1, True) and flat_map it into batches",
        "*": "use tf.data.Dataset or tf.data.experimental",
    },
    "contrib.distributions": {
        "MultivariateNormalDiag": "use tf.distributions.Normal, and sum over the last axis",
        "*": "build it from those in tf.distributions",
    },
    "contrib.eager": {
        "defun": "use tf.function",
        "*": "use tf.keras, tf.GradientTape and tf.train.Checkpoint",
    },
    "contrib.eager.metrics": {"*": "use tf.keras.metrics"},
    "contrib.factorization": {
        "GMM gmm*": "use sklearn.mixture.GaussianMixture",
        "WALS*": "use sklearn.decomposition.NMF",
        "*": "use tf.contrib.factorization.KMeans",
    },
    "contrib.framework": {
        "with_shape with_same_shape": "use tf.ensure_shape",
        "assert_scalar_int": "use tf.assert_scalar and tf.assert_integer",
        "remove_squeezable_dimensions": "use tf.squeeze",
        "py_func": "use tf.py_func",
        "zero_initializer": "use tf.zeros_initializer",
        "load_*_initializer": "use tf.train.warm_start",
        "fuse_op get_placeholders": "walk tf.get_default_graph().get_operations()",
    },
    "contrib.layers": {
        "*_column *_columns *_columns_from_* *_column_with_* *_features "
        "create_feature_spec_for_parsing SPARSE_FEATURE_CROSS_*": "use tf.feature_column",
        "*_target": "use tf.losses",
    },
    "contrib.learn.datasets": {"*": OTHER_DATA_SETS},
    "contrib.learn.datasets.base": {
        "load_csv*": "use numpy.loadtxt(path, delimiter=',', skiprows=1)",
        "*": OTHER_DATA_SETS,
    },
    "contrib.rnn": {
        "*GridLSTMCell TimeFreqLSTMCell": "use tf.contrib.rnn.ConvLSTMCell or LSTMCell",
        "LSTMBlockWrapper": "use tf.contrib.rnn.LSTMBlockFusedCell",
        "CompiledWrapper": "use the cell without it",
    },
    "contrib.summary": {"create_db_writer": "use tf.contrib.summary.create_file_writer"},
    "contrib.training": {
        "HParamDef": "use HParams.to_json and parse_json",
        "bucket bucket_by_*": "use tf.data.experimental.bucket_by_sequence_length",
        "*_sample *resample*": "use tf.data.experimental.rejection_resample",
        "*Strategy byte_size_load_fn": "use tf.train.replica_device_setter with no ps_strategy",
        "*Sequence* batch_sequences_*": "feed the last state of tf.nn.dynamic_rnn to the next run",
    },
}
ADVICE["contrib.slim"] = ADVICE["contrib.layers"] | ADVICE["contrib.framework"]
