"""--seeds and --vary: the ordinary runs that one command stands for."""

from dataclasses import fields, replace
from typing import NamedTuple, get_args, get_type_hints

from compat.errors import UserError
from tf1_scripts.lab.options import HOUSEKEEPING, Options

MAX_VALUES = 100


class Variant[ScriptOptions: Options](NamedTuple):
    options: ScriptOptions  # with one seed, and nothing left to vary
    path: tuple[str, ...]  # of its folder below the command's; empty if it is the only one


def varied(options: Options) -> str | None:
    """The field that --vary names."""
    return str(options.vary[0]).replace("-", "_") if options.vary else None


def by_seed[ScriptOptions: Options](options: ScriptOptions) -> list[list[Variant[ScriptOptions]]]:
    """For each seed, a variant for each value. So the values are compared in pairs."""
    single = replace(options, seeds=1, vary=())
    values = [Variant(single, ())]
    if name := varied(options):
        values = [
            Variant(replace(single, **{name: value}), (f"{name}={value}",))  # type: ignore[arg-type]
            for value in _values(options, name)
        ]
    for value in values:
        value.options.check()
    if options.seeds == 1:
        return [values]
    return [
        [Variant(replace(each, seed=seed), (*path, f"seed{seed}")) for each, path in values]
        for seed in range(options.seed, options.seed + options.seeds)
    ]


def _values(options: Options, name: str) -> list[float]:
    hints, numeric = get_type_hints(type(options)), {}
    for field in fields(options):
        kinds = {hints[field.name], *get_args(hints[field.name])} & {int, float}
        if (
            kinds
            and field.name not in HOUSEKEEPING | {"seed"}
            and not _is_tuple(options, field.name)
        ):
            numeric[field.name] = float if float in kinds else int
    if name not in numeric:
        known = ", ".join(numeric).replace("_", "-")
        raise UserError(f"--vary: {options.vary[0]} is not a numeric option; there are {known}")
    try:
        values = [numeric[name](str(text)) for text in options.vary[1:]]
    except ValueError:
        kind = "whole numbers" if numeric[name] is int else "numbers"
        raise UserError(f"--vary {options.vary[0]} takes {kind}, with spaces between") from None
    if not 2 <= len(set(values)) == len(values) <= MAX_VALUES:
        raise UserError(f"--vary {options.vary[0]} takes 2 to {MAX_VALUES} different values")
    return values


def _is_tuple(options: Options, name: str) -> bool:
    return isinstance(getattr(options, name), tuple | list)
