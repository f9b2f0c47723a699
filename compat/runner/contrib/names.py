"""Where tf.contrib and tf.examples find their names today."""

from compat.runner.names.source import KERAS, OURS, PRIVATE, V1, Source, some

_TUTORIAL = "tensorflow.examples.tutorials.mnist"
_RNN = f"{OURS}.contrib.rnn"

_LOADER = [
    some(
        f"{OURS}.contrib.datasets",
        "DEFAULT_SOURCE_URL DataSet dense_to_one_hot extract_images extract_labels load_mnist "
        "read_data_sets",
    )
]
_DATASETS = {
    "": [some(f"{OURS}.contrib.datasets", "load_dataset")],
    ".base": [some(f"{OURS}.contrib.datasets", "Dataset Datasets maybe_download")],
    ".mnist": _LOADER,
}

_CORE_CELLS = [Source(f"{KERAS}.__internal__.legacy.rnn_cell")]
_CELLS = [
    *_CORE_CELLS,
    some("tf_keras.src.layers.rnn.legacy_cells", "LayerRNNCell"),
    some(f"{V1}.nn", "static_rnn static_bidirectional_rnn static_state_saving_rnn"),
    some(
        f"{PRIVATE}.ops.rnn",
        transpose_batch_time="_transpose_batch_time",
        best_effort_input_batch_size="_best_effort_input_batch_size",
    ),
    some(f"{_RNN}.block_cells", "GRUBlockCell GRUBlockCellV2 LSTMBlockCell LSTMBlockFusedCell"),
    some(f"{_RNN}.conv_cells", "Conv1DLSTMCell Conv2DLSTMCell Conv3DLSTMCell ConvLSTMCell"),
    some(
        f"{_RNN}.lstm_cells",
        "CoupledInputForgetGateLSTMCell GLSTMCell IndyLSTMCell LayerNormBasicLSTMCell NASCell "
        "PhasedLSTMCell",
    ),
    some(f"{_RNN}.simple_cells", "IndRNNCell IndyGRUCell IntersectionRNNCell SRUCell UGRNNCell"),
    some(
        f"{_RNN}.sequences",
        "FusedRNNCell FusedRNNCellAdaptor TimeReversedFusedRNN stack_bidirectional_dynamic_rnn "
        "stack_bidirectional_rnn",
    ),
    some(
        f"{_RNN}.wrappers",
        "AttentionCellWrapper EmbeddingWrapper HighwayWrapper InputProjectionWrapper "
        "OutputProjectionWrapper",
    ),
]

_GDN = some(f"{OURS}.contrib.gdn", "GDN gdn")
_LAYERS = [
    _GDN,
    Source("tf_slim.layers"),
    some(
        f"{OURS}.contrib.embeddings",
        "bow_encoder embed_sequence embedding_lookup_unique safe_embedding_lookup_sparse",
    ),
]
_VARIABLES = [Source("tf_slim.ops.arg_scope"), Source("tf_slim.ops.variables")]
_FRAMEWORK = [
    some(V1, "argsort assert_same_float_dtype assert_scalar is_tensor sort TensorSpec"),
    some(V1, "convert_to_tensor_or_sparse_tensor", reduce_sum_n="add_n"),
    some(f"{V1}.train", "init_from_checkpoint list_variables load_checkpoint load_variable"),
    some(f"{PRIVATE}.util", "nest"),
    some(f"{PRIVATE}.util.deprecation", "deprecated deprecated_arg_values deprecated_args"),
    some(f"{PRIVATE}.framework.ops", "prepend_name_scope strip_name_scope"),
    some(f"{PRIVATE}.framework.smart_cond", "smart_case smart_cond smart_constant_value"),
    some(f"{PRIVATE}.framework.tensor_spec", "BoundedTensorSpec"),
    some(f"{PRIVATE}.ops.data_flow_ops", "RecordInput"),
    some(
        f"{PRIVATE}.ops.init_ops",
        "convolutional_delta_orthogonal convolutional_orthogonal_1d "
        "convolutional_orthogonal_2d convolutional_orthogonal_3d",
    ),
    some("tf_slim.ops.framework_ops", "get_graph_from_inputs get_name_scope"),
    *_VARIABLES,
]

_CONTRIB = {
    "data": [
        some(
            f"{V1}.data.experimental",
            "AUTOTUNE Counter CsvDataset TFRecordWriter bucket_by_sequence_length "
            "choose_from_datasets group_by_window ignore_errors make_csv_dataset map_and_batch "
            "parallel_interleave prefetch_to_device sample_from_datasets shuffle_and_repeat "
            "unbatch",
        )
    ],
    "distributions": [Source(f"{V1}.distributions")],
    "eager": [
        some(V1, "GradientTape custom_gradient enable_eager_execution executing_eagerly"),
        some(V1, "function make_template TensorSpec", in_eager_mode="executing_eagerly"),
        some(f"{V1}.train", "Checkpoint"),
        some(f"{PRIVATE}.ops.resource_variable_ops", Variable="ResourceVariable"),
        some(f"{PRIVATE}.eager.context", "num_gpus"),
        some(
            f"{PRIVATE}.eager.backprop",
            "gradients_function",
            implicit_gradients="implicit_grad",
            implicit_value_and_gradients="implicit_val_and_grad",
            value_and_gradients_function="val_and_grad_function",
        ),
        some(f"{OURS}.contrib.eager", "Iterator Network"),
        some(f"{OURS}.contrib.eager_saver", "Saver restore_variables_on_create"),
    ],
    "eager.metrics": [some(f"{OURS}.contrib.eager_metrics", "Accuracy Mean")],
    "factorization": [
        some(
            f"{PRIVATE}.ops.clustering_ops",
            "KMeans COSINE_DISTANCE KMEANS_PLUS_PLUS_INIT RANDOM_INIT SQUARED_EUCLIDEAN_DISTANCE",
        )
    ],
    "framework": _FRAMEWORK,
    "framework.python.ops": [Source("tf_slim.ops"), *_VARIABLES],
    "layers": _LAYERS,
    "layers.python.layers": _LAYERS,
    **{f"learn.datasets{path}": sources for path, sources in _DATASETS.items()},
    **{f"learn.python.learn.datasets{path}": sources for path, sources in _DATASETS.items()},
    "losses": [Source("tf_slim.losses")],
    "metrics": [Source("tf_slim.metrics")],
    "rnn": _CELLS,
    **{
        f"rnn.python.ops.{file}": _CELLS
        for file in ("core_rnn_cell", "fused_rnn_cell", "gru_ops", "lstm_ops", "rnn", "rnn_cell")
    },
    "slim": [_GDN, Source("tf_slim"), *_LAYERS],
    "slim.nets": [Source("tf_slim.nets")],
    "slim.python.slim": [Source("tf_slim")],
    "summary": [
        some(
            f"{PRIVATE}.ops.summary_ops_v2",
            "SummaryWriter always_record_summaries audio create_file_writer "
            "create_summary_file_writer eval_dir generic histogram image import_event initialize "
            "never_record_summaries record_summaries_every_n_global_steps scalar "
            "summary_writer_initializer_op",
            all_summary_ops="all_v2_summary_ops",
            flush="legacy_raw_flush",
            graph="graph_v1",
            should_record_summaries="_legacy_contrib_should_record_summaries",
        )
    ],
    "tensorboard.plugins": [some("tensorboard.plugins", "projector")],
    "training": [Source("tf_slim.training.training"), Source("tf_slim.training.evaluation")],
}

LAYOUT: dict[str, list[Source]] = {
    f"{_TUTORIAL}.input_data": [
        *_LOADER,
        some(f"{OURS}.examples.input_data", "gzip numpy os tempfile"),
        some("six.moves", "urllib xrange"),
    ],
    f"{_TUTORIAL}.mnist": [
        some(
            f"{OURS}.examples.mnist",
            "IMAGE_PIXELS IMAGE_SIZE NUM_CLASSES evaluation inference loss training",
        )
    ],
    **{f"tensorflow.contrib.{path}": sources for path, sources in _CONTRIB.items()},
}

ALIASES = {
    "tensorflow.contrib.eager.python.tfe": "tensorflow.contrib.eager",
    f"{_TUTORIAL}.input_data.tf": "tensorflow",
}

_NO_ESTIMATORS = "TensorFlow has dropped Estimators; use tf.keras or a tf.Session loop"
ADVICE = {
    "contrib": {
        "estimator tpu timeseries linear_optimizer": _NO_ESTIMATORS,
        "tensor_forest boosted_trees": "use the ydf package or scikit-learn",
        "cudnn_rnn": "use tf.keras.layers.LSTM or tf.contrib.rnn.LSTMBlockFusedCell",
        "opt": "use the optimizers of tf.train or tf.keras.optimizers",
        "image": "use tf.image or tf.keras.preprocessing.image",
        "deprecated": "use tf.summary",
        "nn": "use tf.nn",
        "lookup": "use tf.lookup",
        "signal": "use tf.signal",
        "seq2seq legacy_seq2seq": "write the decoder with tf.nn.raw_rnn",
    },
    "contrib.data": {"*": "use tf.data"},
    "contrib.distributions": {"*": "use the tensorflow-probability package"},
    "contrib.eager": {"*": "use tf.keras, tf.GradientTape and tf.train.Checkpoint"},
    "contrib.eager.metrics": {"*": "use tf.keras.metrics"},
    "contrib.factorization": {"*": "use tf.contrib.factorization.KMeans or scikit-learn"},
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
    "contrib.learn": {"*": _NO_ESTIMATORS},
    "contrib.learn.datasets": {"*": "only MNIST is here; use tf.keras.datasets or scikit-learn"},
    "contrib.rnn": {
        "*GridLSTMCell TimeFreqLSTMCell": "use tf.contrib.rnn.ConvLSTMCell or LSTMCell",
        "LSTMBlockWrapper": "use tf.contrib.rnn.LSTMBlockFusedCell",
        "CompiledWrapper": "use the cell without it",
    },
    "contrib.summary": {"create_db_writer": "use tf.contrib.summary.create_file_writer"},
    "contrib.training": {"HParams": "use argparse.Namespace", "*": "use tf.train or tf.data"},
}
ADVICE["contrib.slim"] = ADVICE["contrib.layers"] | ADVICE["contrib.framework"]
ADVICE["contrib.learn.datasets.base"] = ADVICE["contrib.learn.datasets"]
