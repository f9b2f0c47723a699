"""tf.contrib.training.HParams: named settings, each held to the type of its first value."""

import json
import numbers
import re
from collections.abc import Mapping
from typing import Any, NoReturn, Self

from compat.runner.names.unsupported import missing_attribute

_ASSIGNMENT = re.compile(
    r"([a-zA-Z][\w.]*)(?:\[\s*(\d+)\s*\])?\s*=\s*(?:\[([^\]]*)\]|([^,\[]*))(?:,\s*|$)"
)
_TRUTH = {"true": 1, "True": 1, "false": 0, "False": 0}
# What a value must be, to be converted to a type. The first row that fits the type counts.
_CONVERTIBLE = (bool, (str, bytes), numbers.Integral, numbers.Number)


class HParams:
    def __init__(self, hparam_def: Any = None, model_structure: Any = None, **values: Any) -> None:
        if hparam_def:
            _refuse_protos()
        self._hparam_types: dict[str, tuple[type, bool]] = {}  # the type, and whether in a list
        self._model_structure = model_structure
        for name, value in values.items():
            self.add_hparam(name, value)

    def add_hparam(self, name: str, value: Any) -> None:
        if getattr(self, name, None) is not None:
            raise ValueError(f"the name {name!r} is taken")
        several = isinstance(value, list | tuple)
        if several and not value:
            raise ValueError(f"{name!r} is an empty list, which gives it no type")
        self._hparam_types[name] = type(value[0] if several else value), several
        setattr(self, name, value)

    def set_hparam(self, name: str, value: Any) -> None:
        setattr(self, name, self._checked(name, value))

    def del_hparam(self, name: str) -> None:
        if self._hparam_types.pop(name, None):
            delattr(self, name)

    def get(self, key: str, default: Any = None) -> Any:
        if key not in self:
            return default
        if default is not None:
            self._checked(key, default)
        return getattr(self, key)

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._hparam_types}

    def override_from_dict(self, values_dict: Mapping[str, Any]) -> Self:
        for name in values_dict:
            self.set_hparam(name, values_dict[name])
        return self

    def set_from_map(self, values_map: Mapping[str, Any]) -> Self:
        return self.override_from_dict(values_map)

    def parse(self, values: str) -> Self:
        """Takes assignments such as "rate=0.1,sizes=[2,3]"."""
        types = {name: kind for name, (kind, _) in self._hparam_types.items()}
        return self.override_from_dict(parse_values(values, types))

    def parse_json(self, values_json: str) -> Self:
        return self.override_from_dict(json.loads(values_json))

    def to_json(self, indent: Any = None, separators: Any = None, sort_keys: bool = False) -> str:
        return json.dumps(self.values(), indent=indent, separators=separators, sort_keys=sort_keys)

    def to_proto(self, export_scope: Any = None) -> NoReturn:
        _refuse_protos()

    @staticmethod
    def from_proto(hparam_def: Any, import_scope: Any = None) -> NoReturn:
        _refuse_protos()

    def get_model_structure(self) -> Any:
        return self._model_structure

    def set_model_structure(self, model_structure: Any) -> None:
        self._model_structure = model_structure

    def __contains__(self, key: str) -> bool:
        return key in self._hparam_types

    def __str__(self) -> str:
        return ",".join(f"{name}={value}" for name, value in self.values().items())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({sorted(self.values().items())})"

    def _checked(self, name: str, value: Any) -> Any:
        kind, several = self._hparam_types[name]
        if several != isinstance(value, list):
            raise ValueError(f"{name!r} takes {'a list' if several else 'no list'}, got {value!r}")
        if several:
            return [_converted(name, item, kind) for item in value]
        return _converted(name, value, kind)


def parse_values(
    values: str, type_map: Mapping[str, type], ignore_unknown: bool = False
) -> dict[str, Any]:
    """The assignments in `values`. Those of the form "a[2]=5" give a dict: {"a": {2: 5}}."""
    parsed: dict[Any, Any] = {}
    while values:
        if not (match := _ASSIGNMENT.match(values)):
            raise ValueError(f"expected name=value at {values!r}")
        values = values[match.end() :]
        name, index, items, item = match.groups()
        if name not in type_map:
            if ignore_unknown:
                continue
            raise ValueError(f"there is no hyperparameter {name!r}")
        place, key = (parsed.setdefault(name, {}), int(index)) if index else (parsed, name)
        if not isinstance(place, dict) or key in place:
            raise ValueError(f"{name!r} is given twice")
        if items is None:
            place[key] = _parsed(name, item, type_map[name])
        elif index:
            raise ValueError(f"{name}[{index}] takes no list")
        else:
            place[key] = [_parsed(name, x, type_map[name]) for x in re.findall("[^ ,]+", items)]
    return parsed


def _parsed(name: str, text: str, kind: type) -> Any:
    try:
        return bool(int(_TRUTH.get(text, text))) if kind is bool else kind(text)
    except ValueError:
        raise ValueError(f"{name!r} is of type {kind.__name__}, and {text!r} is not") from None


def _converted(name: str, value: Any, kind: type) -> Any:
    if kind in (type(value), type(None)):
        return value
    wanted = next((types for types in _CONVERTIBLE if issubclass(kind, types)), object)
    if isinstance(value, bool) or not isinstance(value, wanted):
        raise ValueError(f"{name!r} is of type {kind.__name__}, and {value!r} is not")
    return kind(value)


def _refuse_protos() -> NoReturn:
    raise missing_attribute("tensorflow.contrib.training", "HParamDef")
