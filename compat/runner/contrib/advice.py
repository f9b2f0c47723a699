"""What to use instead of the parts of tf.contrib that are refused."""

OTHER_DATA_SETS = (
    "only MNIST is here; install scikit-learn for sklearn.datasets.load_iris, or use "
    "tf.keras.datasets.boston_housing or another beside it"
)
_PROBABILITY = "install tensorflow-probability, and use"

ADVICE = {
    "contrib": {
        "tensor_forest": "install scikit-learn, and use sklearn.ensemble.RandomForestClassifier",
        "boosted_trees": (
            "install scikit-learn, and use sklearn.ensemble.HistGradientBoostingClassifier"
        ),
        "linear_optimizer": "give a linear Estimator a tf.estimator.experimental.LinearSDCA",
        "timeseries": "use tf.keras.layers.LSTM on windows of the series",
        "deprecated": "use the same name in tf, such as tf.scalar_summary",
        "nn": (
            "see tf.nn; for alpha_dropout, use "
            "tf.keras.layers.AlphaDropout(1 - keep_prob)(x, training=True)"
        ),
        "autograph": "use tf.autograph",
        "checkpoint": "use tf.train.Checkpoint",
        "feature_column": "use tf.feature_column",
        "lite": "use tf.lite",
        "optimizer_v2": "use the optimizer of the same name in tf.train",
        "stateless": "use tf.random.stateless_uniform or another beside it",
        "tfprof": "use tf.profiler",
    },
    "contrib.cluster_resolver": {"*": "use tf.distribute.cluster_resolver"},
    "contrib.cudnn_rnn": {
        "*Saveable *Converter*": "use a layer, such as tf.contrib.cudnn_rnn.CudnnLSTM, and a Saver"
    },
    "contrib.data": {
        "CheckpointInputPipelineHook": "leave it out; a resumed run then starts its input afresh",
        "LMDBDataset": "read the file in a generator, for tf.data.Dataset.from_generator",
        "*": "use tf.data",
    },
    "contrib.distribute": {"*": "use tf.distribute.MirroredStrategy(), or leave the strategy out"},
    "contrib.distributions": {
        "bijectors": f"{_PROBABILITY} tfp.bijectors",
        "auto_correlation percentile *moving_mean*": f"{_PROBABILITY} tfp.stats",
        "fill_triangular* reduce_* softplus_inverse": f"{_PROBABILITY} tfp.math",
        "*WithSoftplus* *WithAbs*": (
            f"{_PROBABILITY} the plain one in tfp.distributions, with tf.nn.softplus or tf.abs "
            "on its parameters"
        ),
        "*": f"{_PROBABILITY} tfp.distributions",
    },
    "contrib.eager": {
        "defun": "use tf.function",
        "py_func": "use tf.py_function",
        "list_devices": "use [device.name for device in tf.config.list_logical_devices()]",
        "run": "call tf.enable_eager_execution(), and then tf.app.run(main)",
        "get_optimizer_variables": "use optimizer.variables()",
        "EagerVariableStore": "wrap the function that makes the variables in tf.make_template",
        "Sequential": "use tf.keras.Sequential",
        "Checkpointable *_checkpoint": "use tf.train.Checkpoint",
        "seterr errstate inf_* nan_*": "use tf.debugging.enable_check_numerics()",
        "DEVICE_PLACEMENT_* *SYNC async_* *execution_mode": "leave it out",
    },
    "contrib.eager.metrics": {"*": "use tf.keras.metrics"},
    "contrib.factorization": {
        "GMM Gmm* gmm*": "install scikit-learn, and use sklearn.mixture.GaussianMixture",
        "WALS*": "fit the two factors as variables, with tf.train.AdamOptimizer",
        "KMeansClustering": "use tf.estimator.experimental.KMeans",
    },
    "contrib.framework": {
        "with_shape": "use tf.ensure_shape(tensor, shape), with the tensor first",
        "with_same_shape": "use tf.ensure_shape(tensor, expected_tensor.shape)",
        "assert_scalar_int": "use tf.assert_scalar and tf.assert_integer",
        "remove_squeezable_dimensions": "use tf.squeeze(x, -1) on the one that has an axis more",
        "py_func": "use tf.py_func(func, args, output_types), and set_shape on its results",
        "zero_initializer": "use variable.assign(tf.zeros(variable.shape, variable.dtype))",
        "load_*_initializer": (
            "make the variable, and call tf.train.warm_start with a tf.train.VocabInfo before "
            "you initialize it"
        ),
        "fuse_op": "leave the graph unfused",
        "get_placeholders": (
            "use [op.outputs[0] for op in graph.get_operations() if op.type == 'Placeholder']"
        ),
    },
    "contrib.image": {
        "connected_components": "call scipy.ndimage.label in a tf.py_func",
        "interpolate_spline": "call scipy.interpolate.RBFInterpolator in a tf.py_func",
        "*_warp": "call scipy.ndimage.map_coordinates in a tf.py_func, which has no gradient",
        "bipartite_match": "pair the nearest rows and columns in a tf.py_func",
        "single_image_*": "draw the stereogram with NumPy",
    },
    "contrib.layers": {
        "shared_embedding_columns": "use tf.feature_column.shared_embedding_columns",
        "*weighted_sum_from_*": "use tf.feature_column.linear_model",
        "*_column *_columns *_columns_from_* *_features SPARSE_FEATURE_CROSS_*": (
            "use tf.feature_column"
        ),
        "*_target": "use tf.losses",
    },
    "contrib.learn.datasets": {"*": OTHER_DATA_SETS},
    "contrib.learn.datasets.base": {"*": OTHER_DATA_SETS},
    "contrib.metrics": {
        "confusion_matrix": "use tf.confusion_matrix(labels, predictions)",
        "set_*": "use tf.sets",
    },
    "contrib.opt": {"*": "train with another method, such as tf.train.AdamOptimizer"},
    "contrib.rnn": {
        "*GridLSTMCell TimeFreqLSTMCell": "use tf.contrib.rnn.ConvLSTMCell or LSTMCell",
        "LSTMBlockWrapper": "use tf.contrib.rnn.LSTMBlockFusedCell",
        "CompiledWrapper": "use the cell without it",
    },
    "contrib.saved_model": {"*": "use tf.saved_model, or model.save(path) for a Keras model"},
    "contrib.summary": {"create_db_writer": "use tf.contrib.summary.create_file_writer(folder)"},
    "contrib.training": {
        "HParamDef": "use HParams.to_json and parse_json",
        "bucket": "use tf.data.experimental.group_by_window",
        "bucket_by_*": "use tf.data.experimental.bucket_by_sequence_length",
        "stratified_sample": (
            "use tf.data.experimental.rejection_resample, which yields (class, example)"
        ),
        "rejection_sample": "use dataset.filter(lambda x: tf.random_uniform([]) < accept_prob(x))",
        "*resample*": "repeat each example as often as tf.random_poisson(rate, []) says",
        "*Strategy byte_size_load_fn": "use tf.train.replica_device_setter with no ps_strategy",
        "*Sequence* batch_sequences_*": "feed the last state of tf.nn.dynamic_rnn to the next run",
    },
}
ADVICE["contrib.slim"] = ADVICE["contrib.layers"] | ADVICE["contrib.framework"]
