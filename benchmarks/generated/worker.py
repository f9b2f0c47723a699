"""Runs each program that arrives on standard input, and answers with its values or its error."""

# mypy: allow-untyped-defs

import faulthandler
import json
import sys

import numpy as np

import vocabulary

PATIENCE = 60  # seconds


def outcome(lines, nudge):
    vocabulary.start(nudge)
    names = dict(vars(vocabulary))
    try:
        exec("\n".join(lines), names)
    except Exception as error:
        return [type(error).__name__]
    return [part if isinstance(part, str) else described(part) for part in names["result"]]


def described(array):
    values = [float(f"{value:.6g}") for value in np.ravel(array)]
    return {"kind": f"{array.dtype}{list(array.shape)}", "values": values}


for request in sys.stdin:
    faulthandler.dump_traceback_later(PATIENCE, exit=True)
    answer = outcome(*json.loads(request))
    faulthandler.cancel_dump_traceback_later()
    print(json.dumps(answer), flush=True)
