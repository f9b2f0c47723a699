"""Recognises the errors that Python 2 code dies of."""

import re

_SYNTAX_MESSAGES = (
    "Missing parentheses in call to",
    "multiple exception types must be parenthesized",
    "leading zeros in decimal integer literals",
    "Function parameters cannot be parenthesized",
    "Lambda expression parameters cannot be parenthesized",
)
# Forms that Python 3 calls merely "invalid": print x, raise E, "why", <>, `x`, 10L, ur"text".
_SYNTAX_FORMS = re.compile(
    r"""\bprint\s+[\w"']|\braise\s+[\w.]+\s*,|<>|`[^`]+`|\b\d+L\b|\bur["']"""
)
_BUILTINS = {"basestring", "execfile", "long", "raw_input", "unichr", "unicode", "xrange"}
_MODULES = {"ConfigParser", "Queue", "StringIO", "Tkinter", "cPickle", "cStringIO", "urllib2"}


def explain(error: BaseException) -> str | None:
    """One line on what in `error` is Python 2, or None if nothing is."""
    if isinstance(error, SyntaxError) and _is_python2_syntax(error):
        evidence = "this is Python 2 syntax"
    elif isinstance(error, NameError) and error.name in _BUILTINS:
        evidence = f"{error.name} is from Python 2"
    elif isinstance(error, ModuleNotFoundError) and error.name in _MODULES:
        evidence = f"the module {error.name} is from Python 2"
    else:
        return None
    return f"{evidence}: convert the file first, for instance with `python -m fissix -w`"


def _is_python2_syntax(error: SyntaxError) -> bool:
    if error.msg.startswith(_SYNTAX_MESSAGES):
        return True
    code = (error.text or "").partition("#")[0]
    return error.msg.startswith("invalid") and bool(_SYNTAX_FORMS.search(code))
