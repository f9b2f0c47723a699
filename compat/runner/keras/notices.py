"""Silences the deprecation notices of tf-keras, some of which are about its own code."""

import logging
import re
import warnings

_NOTICE = r"(The )?`[\w.()]+` (argument )?(is deprecated|will be removed|API should only be used)"

warnings.filterwarnings("ignore", _NOTICE, UserWarning)
logging.getLogger("tensorflow").addFilter(lambda log: not re.match(_NOTICE, str(log.msg)))
