"""Where Estimators find their names today: in Google's tensorflow-estimator 2.15."""

from compat.runner.names.source import KERAS, OURS, V1, Source, some

_OURS = f"{OURS}.estimator"
_API = "tensorflow_estimator.python.estimator.api._v1.estimator"
_CODE = "tensorflow_estimator.python.estimator"

_TPU = [
    some(f"{_API}.tpu", "InputPipelineConfig RunConfig TPUConfig TPUEstimator TPUEstimatorSpec"),
    some(f"{V1}.tpu", "CrossShardOptimizer"),
]

_MODULES = {
    "tensorflow.estimator": [Source(_API)],
    "tensorflow.keras.estimator": [Source(f"{KERAS}.estimator")],
    "tensorflow.python.estimator": [Source(_CODE)],
    "tensorflow.python.estimator.util": [
        some("tensorflow.python.util.function_utils", "fn_args"),
        Source(f"{_CODE}.util"),
    ],
    "tensorflow_estimator": [Source("tensorflow_estimator")],
    "tensorflow.contrib.estimator": [
        some(_API, "add_metrics"),
        some(
            f"{_API}.experimental",
            "InMemoryEvaluatorHook build_raw_supervised_input_receiver_fn call_logit_fn "
            "dnn_logit_fn_builder linear_logit_fn_builder make_early_stopping_hook "
            "stop_if_higher_hook stop_if_lower_hook stop_if_no_decrease_hook "
            "stop_if_no_increase_hook",
        ),
        some(
            f"{_OURS}.contrib",
            "binary_classification_head clip_gradients_by_norm multi_class_head regression_head",
        ),
    ],
    "tensorflow.contrib.tpu": _TPU,
    **{
        f"tensorflow.contrib.tpu.python.tpu.{file}": _TPU
        for file in ("tpu_config", "tpu_estimator", "tpu_optimizer")
    },
}

LAYOUT: dict[str, list[Source]] = {
    **{path: [Source(f"{OURS}.keras.restored"), *sources] for path, sources in _MODULES.items()},
    "tensorflow.contrib.learn": [some(f"{_OURS}.learn", "ModeKeys")],
    "tensorflow.contrib.predictor": [some(f"{_OURS}.predictor", "from_estimator from_saved_model")],
}
ALIASES: dict[str, str] = {}

NO_TPU_EMBEDDINGS = (
    "it needs a TPU; give the TPUEstimator use_tpu=False and no embedding_config_spec"
)
_TREES = (
    "install scikit-learn, and use sklearn.ensemble.HistGradientBoostingClassifier or "
    "sklearn.ensemble.HistGradientBoostingRegressor"
)
ADVICE = {
    "estimator": {"BoostedTrees*": _TREES},
    "contrib.estimator": {
        "boosted_trees_*": _TREES,
        "TowerOptimizer replicate_model_fn": "pass the optimizer and the model_fn as they are",
        "*_head": "compute the loss in a model_fn of your own",
        "DNN*WithLayerAnnotations": "use tf.estimator.DNNClassifier or DNNRegressor",
        "RNN*": "call tf.nn.dynamic_rnn in a model_fn of your own",
        "SavedModelEstimator": "to predict, use tf.contrib.predictor.from_saved_model",
        "export_*": "use the estimator's experimental_export_all_saved_models",
        "build_supervised_*": (
            "use tf.estimator.experimental.build_raw_supervised_input_receiver_fn"
        ),
        "forward_features": (
            "write a model_fn that calls estimator.model_fn and adds the features to its "
            "predictions"
        ),
    },
    "contrib.learn": {
        "DNN* Linear*": (
            "use the same name in tf.estimator, where fit is train and takes an input_fn, such as "
            "tf.estimator.inputs.numpy_input_fn"
        ),
        "KMeansClustering": "use tf.estimator.experimental.KMeans",
        "extract_pandas_*": "use the table's to_numpy()",
        "read_*": "use tf.data.TFRecordDataset or tf.data.TextLineDataset",
        "monitors": "use hooks, such as tf.train.LoggingTensorHook",
        "*": "write the model as the model_fn of a tf.estimator.Estimator",
    },
    "contrib.predictor": {"from_contrib_estimator": "use tf.estimator and from_estimator"},
    "contrib.tpu": {
        "keras_to_tpu_model TPUDistributionStrategy": "use the Keras model as it is, with no TPU",
        "*": "no TPU can be used here; leave it out, or run a TPUEstimator with use_tpu=False",
    },
    "tpu.experimental": {"*Parameters": NO_TPU_EMBEDDINGS},
}
