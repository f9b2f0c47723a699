"""What to do about the changes in other libraries that the runner does not undo."""

import re

# An error's message, as a pattern: the cause and the cure.
_ADVICE = {
    r"Object arrays cannot be loaded when allow_pickle=False": (
        "NumPy no longer loads Python objects unasked, since a file can run code that way: "
        "if you trust this one, pass allow_pickle=True to np.load"
    ),
    # NumPy says this of any file that it does not know.
    r".*pickled \(object\) data": (
        "this is no .npy or .npz file: if it is a pickle that you trust, pass allow_pickle=True "
        "to np.load; otherwise get the file again, or read text with np.loadtxt"
    ),
    r"Unpickling a python object failed: UnicodeDecodeError": (
        "Python 2 saved this file: pass encoding='latin1' to np.load"
    ),
    r"\s*`load_boston` has been removed": (
        "scikit-learn has dropped load_boston with its data: read the data from a file of your own"
    ),
    r"'(DataFrame|Series)' object has no attribute 'ix'": (
        "pandas has dropped .ix: use .loc for labels, or .iloc for positions"
    ),
    r"(?s).*(float64 that does not match type float32|float32 that does not match type float64)": (
        "TensorFlow does not mix float64 with float32. NumPy now makes float64 of a float32 array "
        "with a number such as np.sqrt(n): write float(np.sqrt(n)), or convert with tf.cast"
    ),
    r"Python integer -?\d+ out of bounds for u?int(8|16)": (
        "NumPy no longer widens an array or wraps a number that does not fit it: for arithmetic, "
        "convert the array with .astype(int); to store the number, write "
        "np.int64(number).astype(array.dtype)"
    ),
}


def explain(error: BaseException) -> str | None:
    """One line on which library's change caused `error`, or None if none did."""
    if not isinstance(error, AttributeError | ImportError | OverflowError | TypeError | ValueError):
        return None
    return next((line for pattern, line in _ADVICE.items() if re.match(pattern, str(error))), None)
