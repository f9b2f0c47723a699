"""--seeds, --folds and --vary: the ordinary runs that one command stands for."""

import math
from dataclasses import fields, replace
from itertools import product
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from compat.errors import UserError
from tf1_scripts.lab.options import Options
from tf1_scripts.lab.output.files import safe_name

MAX_VALUES = 100
_FIXED = {"seed", "seeds", "folds", "fold", "vary", "arms", "logdir", "save", "threads"}
_SWITCH = {"off": False, "on": True, "false": False, "true": True, "no": False, "yes": True}
_TAKES = {int: "whole numbers", float: "numbers", bool: "off and on"}


class Variant[ScriptOptions: Options](NamedTuple):
    options: ScriptOptions  # with one seed and one fold, and nothing left to vary
    path: tuple[str, ...]  # of its folder below the command's; empty if it is the only one
    values: dict[str, Any]  # of the options that are varied


def rounds[ScriptOptions: Options](options: ScriptOptions) -> list[list[Variant[ScriptOptions]]]:
    """For each seed and fold, a variant for each point of the grid. So they compare in pairs."""
    grid, points = _grid(options), []
    for chosen in product(*grid.values()):
        values = dict(zip(grid, chosen, strict=True))
        settled = replace(options, vary=(), **values).settled()
        settled.check()
        path = tuple(safe_name(f"{name}={spelt(value)}") for name, value in values.items())
        points.append(Variant(replace(settled, seeds=1), path, values))
    if len({str(point.path).casefold() for point in points}) < len(points):
        raise UserError("--vary: two of the values would give their folders one name")
    repeats: dict[str, range] = {}
    if options.seeds > 1:
        repeats["seed"] = range(options.seed, options.seed + options.seeds)
    if (folds := getattr(options, "folds", 0)) and hasattr(options, "fold"):
        repeats["fold"] = range(1, folds + 1)

    def repeated(point: Variant[ScriptOptions], numbers: dict[str, Any]) -> Variant[ScriptOptions]:
        path = (*point.path, *(f"{name}{number}" for name, number in numbers.items()))
        return Variant(replace(point.options, **numbers), path, point.values)

    each = (dict(zip(repeats, numbers, strict=True)) for numbers in product(*repeats.values()))
    return [[repeated(point, numbers) for point in points] for numbers in each]


def spelt(value: object) -> str:
    """An option's value, as --vary takes it."""
    if isinstance(value, tuple | list):
        return ",".join(map(str, value)) or "none"
    if isinstance(value, bool):
        return "on" if value else "off"
    return "none" if value is None else str(value)


def _grid(options: Options) -> dict[str, list[Any]]:
    given: Any = options.vary
    if given and isinstance(given[0], str):  # from Python, one option needs no outer tuple
        given = [given]
    hints, grid = get_type_hints(type(options)), {}
    known = [field.name for field in fields(options) if field.name not in _FIXED]
    for words in given:
        flag, *texts = map(str, words or ["nothing"])
        if (name := flag.replace("-", "_")) not in known:
            raise UserError(
                f"--vary cannot vary {flag}; there are {', '.join(known).replace('_', '-')}"
            )
        if name in grid:
            raise UserError(f"--vary names {flag} twice; give all its values at once")
        texts = texts or (["off", "on"] if hints[name] is bool else [])
        grid[name] = values = [_parsed(text, hints[name], flag) for text in texts]
        if not 2 <= len(set(values)) == len(values):
            raise UserError(f"--vary {flag} takes two or more different values")
    if (count := math.prod(map(len, grid.values()))) > MAX_VALUES:
        raise UserError(f"--vary may make {MAX_VALUES} arms at most, and this makes {count:,}")
    return grid


def _parsed(text: str, kind: Any, flag: str) -> Any:
    inner = [each for each in get_args(kind) if each not in (NoneType, ...)]
    if get_origin(kind) in (tuple, list):
        parts = [] if text.lower() in ("", "none") else text.split(",")
        return tuple(_parsed(part, inner[0], flag) for part in parts)
    if isinstance(kind, UnionType):
        if text.lower() == "none" and NoneType in get_args(kind):
            return None
        return _parsed(text, float if float in inner else inner[0], flag)
    if get_origin(kind) is Literal:
        choices = {str(choice): choice for choice in inner}
        parse, takes = choices.__getitem__, ", ".join(choices)
    elif kind in (*_TAKES, str, Path):
        parse, takes = (
            (lambda t: _SWITCH[t.lower()]) if kind is bool else kind,
            _TAKES.get(kind, ""),
        )
    else:
        raise UserError(f"--vary cannot vary {flag}, which is not a number, a word or a list")
    try:
        return parse(text)
    except KeyError, ValueError:
        raise UserError(f"--vary {flag} takes {takes}, with spaces between, not {text}") from None
