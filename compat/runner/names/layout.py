"""Every name of TensorFlow 1.15: the tables of the families, joined.

A family's `names.py` has three tables. LAYOUT says where each module finds its names today; a
module that is not listed is the one of that name in its parent's sources. ALIASES gives second
paths to a module. ADVICE gives, under a module of `tf`, patterns for the names that are refused
and what to use instead; the first match counts.
"""

from importlib import import_module

from compat.runner.names.source import Source

FAMILIES = ("core", "keras", "estimator", "contrib")

LAYOUT: dict[str, list[Source]] = {}
ALIASES: dict[str, str] = {}
ADVICE: dict[str, dict[str, str]] = {}

for _family in FAMILIES:
    _names = import_module(f"compat.runner.{_family}.names")
    ALIASES |= _names.ALIASES
    for _path, _sources in _names.LAYOUT.items():
        LAYOUT.setdefault(_path, []).extend(_sources)
    for _path, _advice in _names.ADVICE.items():
        ADVICE.setdefault(_path, {}).update(_advice)

# The top-level packages that a script gets in their old form.
ROOTS = {path.partition(".")[0] for path in LAYOUT}
