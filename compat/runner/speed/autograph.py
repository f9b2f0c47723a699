"""AutoGraph need not rewrite the Estimators' code or ours, which never branches on a tensor."""

from tensorflow.python.autograph.core import config

from compat.runner.patching import put

_PLAIN = config.DoNotConvert("tensorflow_estimator"), config.DoNotConvert("compat.runner")
put(config, CONVERSION_RULES=(*config.CONVERSION_RULES, *_PLAIN))
