"""What to do about the changes in other libraries that the runner does not undo."""

import re

# An error's message, as a pattern: the cause and the cure.
_ADVICE = {
    r"Object arrays cannot be loaded when allow_pickle=False|.*pickled \(object\) data": (
        "NumPy no longer loads Python objects unasked, since a file can run code that way: "
        "if you trust this one, pass allow_pickle=True to np.load"
    ),
    r"invalid mode: '\w*U": "Python has dropped the U from the mode of a file: leave it out",
    r"'(DataFrame|Series)' object has no attribute 'ix'": (
        "pandas has dropped .ix: use .loc for labels, or .iloc for positions"
    ),
    r"Python integer -?\d+ out of bounds for u?int(8|16)": (
        "NumPy no longer widens an array to fit a number: convert the array with .astype(int) first"
    ),
}


def explain(error: BaseException) -> str | None:
    """One line on which library's change caused `error`, or None if none did."""
    if not isinstance(error, ValueError | AttributeError | OverflowError):
        return None
    return next((line for pattern, line in _ADVICE.items() if re.match(pattern, str(error))), None)
