"""Where tf.contrib and tf.examples find their names, beside those of names/renames.py."""

from compat.runner.contrib import advice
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
    ".base": [
        some(
            f"{OURS}.contrib.datasets",
            "Dataset Datasets load_csv_with_header load_csv_without_header maybe_download",
        )
    ],
    ".mnist": _LOADER,
}

_CORE_CELLS = [Source(f"{KERAS}.__internal__.legacy.rnn_cell")]
_CELLS = [
    *_CORE_CELLS,
    some("tf_keras.src.layers.rnn.legacy_cells", "LayerRNNCell"),
    some(
        f"{PRIVATE}.ops.rnn",
        "static_rnn static_bidirectional_rnn static_state_saving_rnn",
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

_LINEAR = some(f"{OURS}.contrib.linear", _Linear="Linear", _linear="linear")

_COLUMNS = [
    some(
        f"{OURS}.contrib.learn.columns",
        "create_feature_spec_for_parsing infer_real_valued_columns input_from_feature_columns "
        "real_valued_column",
    ),
    some(
        f"{OURS}.contrib.learn.sparse_columns",
        "bucketized_column crossed_column embedding_column one_hot_column "
        "sparse_column_with_hash_bucket sparse_column_with_integerized_feature "
        "sparse_column_with_keys sparse_column_with_vocabulary_file weighted_sparse_column",
    ),
]
_GDN = some(f"{OURS}.contrib.gdn", "GDN gdn")
_LAYERS = [
    _GDN,
    *_COLUMNS,
    Source("tf_slim.layers"),
    some(
        f"{OURS}.contrib.embeddings",
        "bow_encoder embed_sequence embedding_lookup_unique safe_embedding_lookup_sparse",
    ),
]
_VARIABLES = [Source("tf_slim.ops.arg_scope"), Source("tf_slim.ops.variables")]
_FRAMEWORK = [
    some(V1, "assert_same_float_dtype assert_scalar TensorSpec"),
    some(V1, "convert_to_tensor_or_sparse_tensor", reduce_sum_n="add_n"),
    some(f"{V1}.train", "init_from_checkpoint list_variables load_checkpoint"),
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

_SEQ2SEQ = f"{OURS}.contrib.seq2seq"
# By the file of tf.contrib.seq2seq.python.ops that scripts import them from.
_DECODING = {
    "attention_wrapper": [
        some(
            f"{_SEQ2SEQ}.attention",
            "AttentionMechanism BahdanauAttention LuongAttention hardmax",
            _BaseAttentionMechanism="BaseAttention",
        ),
        some(
            f"{_SEQ2SEQ}.attention_wrapper",
            "AttentionWrapper AttentionWrapperState",
            _compute_attention="attend",
        ),
        some(
            f"{_SEQ2SEQ}.monotonic",
            "BahdanauMonotonicAttention LuongMonotonicAttention monotonic_attention safe_cumprod",
            _monotonic_probability_fn="monotonic_probability",
        ),
    ],
    "basic_decoder": [some(f"{_SEQ2SEQ}.decoding", "BasicDecoder BasicDecoderOutput")],
    "beam_search_decoder": [
        some(
            f"{_SEQ2SEQ}.beam_search",
            "BeamSearchDecoder BeamSearchDecoderOutput BeamSearchDecoderState "
            "FinalBeamSearchDecoderOutput tile_batch",
        )
    ],
    "beam_search_ops": [some(f"{_SEQ2SEQ}.beam_paths", "gather_tree")],
    "decoder": [
        some(
            f"{_SEQ2SEQ}.decoding",
            "Decoder dynamic_decode",
            _transpose_batch_time="swap_batch_and_time",
        )
    ],
    "helper": [
        some(
            f"{_SEQ2SEQ}.helpers",
            "CustomHelper GreedyEmbeddingHelper Helper InferenceHelper SampleEmbeddingHelper "
            "ScheduledEmbeddingTrainingHelper ScheduledOutputTrainingHelper TrainingHelper",
        )
    ],
    "loss": [some(f"{_SEQ2SEQ}.losses", "sequence_loss")],
}
_UNROLLED = [
    some(
        f"{OURS}.contrib.legacy_seq2seq.decoders",
        "attention_decoder embedding_attention_decoder embedding_rnn_decoder rnn_decoder",
        _extract_argmax_and_embed="feed_best",
    ),
    some(
        f"{OURS}.contrib.legacy_seq2seq.models",
        "basic_rnn_seq2seq embedding_attention_seq2seq embedding_rnn_seq2seq "
        "embedding_tied_rnn_seq2seq one2many_rnn_seq2seq tied_rnn_seq2seq",
    ),
    some(
        f"{OURS}.contrib.legacy_seq2seq.losses",
        "model_with_buckets sequence_loss sequence_loss_by_example",
    ),
]
_EARLY_UNROLLED = [
    some(
        f"{OURS}.contrib.legacy_seq2seq.early_losses",
        "model_with_buckets sequence_loss sequence_loss_by_example",
    ),
    *_UNROLLED,
]
# The library of recurrent networks that TensorFlow had until 0.8.
_EARLY_RNN = {
    "linear": [some(f"{OURS}.contrib.linear", "linear")],
    "rnn": [
        some(f"{_RNN}.early_states", "rnn state_saving_rnn"),
        some(f"{V1}.nn", "dynamic_rnn", bidirectional_rnn="static_bidirectional_rnn"),
    ],
    "rnn_cell": [
        some(f"{_RNN}.early_cells", "BasicLSTMCell BasicRNNCell GRUCell LSTMCell MultiRNNCell"),
        some(f"{OURS}.contrib.linear", "linear"),
        *_CELLS,
    ],
    "seq2seq": [
        some(
            f"{_RNN}.early_states",
            "attention_decoder basic_rnn_seq2seq embedding_attention_decoder "
            "embedding_attention_seq2seq embedding_rnn_decoder embedding_rnn_seq2seq "
            "embedding_tied_rnn_seq2seq rnn_decoder tied_rnn_seq2seq",
        ),
        *_EARLY_UNROLLED,
    ],
}
_CRF = [
    some(
        f"{OURS}.contrib.crf",
        "CrfDecodeBackwardRnnCell CrfDecodeForwardRnnCell CrfForwardRnnCell crf_binary_score "
        "crf_decode crf_log_likelihood crf_log_norm crf_multitag_sequence_score "
        "crf_sequence_score crf_unary_score viterbi_decode",
    )
]
_CUDNN = [
    some(f"{OURS}.contrib.cudnn.cells", "CudnnCompatibleGRUCell CudnnCompatibleLSTMCell"),
    some(
        f"{OURS}.contrib.cudnn.layers",
        "CUDNN_INPUT_LINEAR_MODE CUDNN_RNN_BIDIRECTION CUDNN_RNN_UNIDIRECTION",
    ),
    some(f"{OURS}.contrib.cudnn.layers", "CudnnGRU CudnnLSTM CudnnRNNRelu CudnnRNNTanh"),
]
_IMAGE = some(
    f"{OURS}.contrib.image",
    "angles_to_projective_transforms compose_transforms flat_transforms_to_matrices "
    "matrices_to_flat_transforms rotate transform translate translations_to_projective_transforms",
)
_LOOKUP = [
    some(
        f"{OURS}.contrib.lookup",
        "HashTable index_table_from_tensor index_to_string index_to_string_table_from_tensor "
        "string_to_index",
        string_to_index_table_from_tensor="index_table_from_tensor",
    ),
    some(
        f"{PRIVATE}.ops.lookup_ops",
        "FastHashSpec HasherSpec IdTableWithHashBuckets InitializableLookupTableBase "
        "KeyValueTensorInitializer LookupInterface MutableHashTable StrongHashSpec "
        "TableInitializerBase TextFileIdTableInitializer TextFileIndex TextFileInitializer "
        "TextFileStringTableInitializer index_table_from_file index_to_string_table_from_file",
        MutableDenseHashTable="DenseHashTable",
        string_to_index_table_from_file="index_table_from_file",
    ),
]
_HPARAMS = some(f"{OURS}.contrib.hparams", "HParams parse_values")
_PREPROCESSING = [
    some(f"{OURS}.contrib.preprocessing.categories", "CategoricalProcessor CategoricalVocabulary"),
    some(
        f"{OURS}.contrib.preprocessing.text",
        "ByteProcessor TOKENIZER_RE VocabularyProcessor tokenizer",
    ),
]

_LEARN = f"{OURS}.contrib.learn"
_INPUT_FUNCTIONS = some(f"{_LEARN}.feeding", "numpy_input_fn pandas_input_fn")
_METRIC_SPEC = some(f"{_LEARN}.metrics", "MetricSpec")
_EXPERIMENT = some(f"{_LEARN}.experiment", "Experiment")
# By the file of tf.contrib.learn.python.learn.estimators that scripts import them from.
_ESTIMATORS = {
    "dnn": [some(f"{_LEARN}.canned", "DNNClassifier DNNRegressor")],
    "dnn_linear_combined": [
        some(f"{_LEARN}.canned", "DNNLinearCombinedClassifier DNNLinearCombinedRegressor")
    ],
    "estimator": [
        some(f"{_LEARN}.estimator", "Estimator NotFittedError SKCompat"),
        some(
            f"{_LEARN}.columns",
            "infer_real_valued_columns_from_input infer_real_valued_columns_from_input_fn",
        ),
    ],
    "linear": [some(f"{_LEARN}.canned", "LinearClassifier LinearRegressor")],
    "model_fn": [
        some(f"{OURS}.estimator.learn", "ModeKeys"),
        some(f"{_LEARN}.estimator", "ModelFnOps"),
    ],
    "prediction_key": [some(f"{_LEARN}.heads", "PredictionKey")],
    "run_config": [some(f"{_LEARN}.config", "RunConfig")],
}
_EVERY_ESTIMATOR = [source for sources in _ESTIMATORS.values() for source in sources]
_LEARNING = {
    "": [*_EVERY_ESTIMATOR, _METRIC_SPEC, _EXPERIMENT],
    ".estimators": _EVERY_ESTIMATOR,
    **{f".estimators.{file}": sources for file, sources in _ESTIMATORS.items()},
    ".experiment": [_EXPERIMENT],
    ".io": [_INPUT_FUNCTIONS],
    ".learn_io": [_INPUT_FUNCTIONS],
    ".learn_runner": [some(f"{_LEARN}.experiment", "run")],
    ".metric_spec": [_METRIC_SPEC],
    ".models": [
        some(
            f"{_LEARN}.models",
            "linear_regression linear_regression_zero_init logistic_regression "
            "logistic_regression_zero_init",
        )
    ],
    ".monitors": [some(f"{_LEARN}.monitors", "ValidationMonitor replace_monitors_with_hooks")],
    ".ops": [
        some(
            f"{_LEARN}.models",
            "categorical_variable embedding_lookup mean_squared_error_regressor softmax_classifier",
        )
    ],
}

_CONTRIB = {
    "crf": _CRF,
    "crf.python.ops.crf": _CRF,
    **dict.fromkeys(("cudnn_rnn", "cudnn_rnn.python.layers.cudnn_rnn"), _CUDNN),
    "cudnn_rnn.python.ops.cudnn_rnn_ops": _CUDNN[:2],
    "data": [
        some(
            f"{V1}.data",
            "Dataset FixedLengthRecordDataset Iterator TFRecordDataset TextLineDataset",
        ),
        some(
            f"{OURS}.contrib.data",
            "assert_element_shape batch_and_drop_remainder padded_batch_and_drop_remainder "
            "read_batch_features reduce_dataset sliding_window_batch sloppy_interleave",
        ),
    ],
    "distributions": [
        some(
            f"{OURS}.contrib.distributions",
            "Independent MultivariateNormalDiag MultivariateNormalDiagWithSoftplusScale",
        ),
        Source(f"{V1}.distributions"),
    ],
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
    "image": [_IMAGE],
    "image.python.ops.image_ops": [_IMAGE],
    "layers": _LAYERS,
    "layers.python.layers": _LAYERS,
    **{f"{package}.feature_column": _COLUMNS for package in ("layers", "layers.python.layers")},
    **{
        f"{package}{path}": sources
        for package in ("learn", "learn.python.learn")
        for path, sources in _LEARNING.items()
    },
    "learn.python": _LEARNING[""],
    **{f"learn.datasets{path}": sources for path, sources in _DATASETS.items()},
    **{f"learn.python.learn.datasets{path}": sources for path, sources in _DATASETS.items()},
    **{
        f"{package}.preprocessing{file}": _PREPROCESSING
        for package in ("learn", "learn.python.learn")
        for file in ("", ".categorical", ".categorical_vocabulary", ".text")
    },
    "legacy_seq2seq": _UNROLLED,
    "legacy_seq2seq.python.ops.seq2seq": _UNROLLED,
    "lookup": _LOOKUP,
    "lookup.lookup_ops": _LOOKUP,
    "losses": [Source("tf_slim.losses")],
    "metrics": [Source("tf_slim.metrics")],
    "opt": [
        some(f"{OURS}.contrib.scipy_optimizer", "ScipyOptimizerInterface"),
        some(
            f"{OURS}.contrib.optimizers",
            "AdamWOptimizer DecoupledWeightDecayExtension LazyAdamOptimizer MomentumWOptimizer "
            "MovingAverageOptimizer NadamOptimizer extend_with_decoupled_weight_decay",
        ),
    ],
    "rnn": _CELLS,
    **{
        f"rnn.python.ops.{file}": [*_CELLS, _LINEAR]
        for file in ("core_rnn_cell", "fused_rnn_cell", "gru_ops", "lstm_ops", "rnn", "rnn_cell")
    },
    "seq2seq": [source for sources in _DECODING.values() for source in sources],
    **{f"seq2seq.python.ops.{file}": sources for file, sources in _DECODING.items()},
    "signal": [Source(f"{V1}.signal")],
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
    "training": [
        _HPARAMS,
        Source("tf_slim.training.training"),
        Source("tf_slim.training.evaluation"),
    ],
    "training.python.training.hparam": [_HPARAMS],
    "util": [some(V1, "make_ndarray make_tensor_proto")],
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
    "tensorflow.nn.seq2seq": _EARLY_UNROLLED,
    **{f"tensorflow.models.rnn.{file}": sources for file, sources in _EARLY_RNN.items()},
    **{f"tensorflow.contrib.{path}": sources for path, sources in _CONTRIB.items()},
}

ALIASES = {
    "tensorflow.contrib.eager.python.tfe": "tensorflow.contrib.eager",
    f"{_TUTORIAL}.input_data.tf": "tensorflow",
}

ADVICE = advice.ADVICE
