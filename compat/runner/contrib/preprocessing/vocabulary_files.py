"""A VocabularyProcessor's file. We write JSON; 1.15 wrote a pickle, which is only scanned."""

import inspect
import json
import pickletools
import sys
from pathlib import Path
from typing import Any, NamedTuple

from compat.errors import UserError
from compat.runner.contrib.preprocessing.categories import CategoricalVocabulary
from compat.runner.user_code import is_user_code


class Saved(NamedTuple):
    max_document_length: int
    min_frequency: int
    vocabulary: CategoricalVocabulary
    tokenizer: Any  # None for the usual one


def write(path: Path, saved: Saved) -> None:
    vocabulary, tokenizer = saved.vocabulary, saved.tokenizer
    fields = {
        "max_document_length": saved.max_document_length,
        "min_frequency": saved.min_frequency,
        "words": vocabulary._reverse_mapping,
        "counts": list(vocabulary._freq.items()),
        "frozen": vocabulary._freeze,
        "tokenizer": tokenizer and f"{tokenizer.__module__} {tokenizer.__qualname__}",
    }
    path.write_text(json.dumps(fields, default=lambda number: number.item()))


def read(path: Path) -> Saved:
    content = path.read_bytes()
    try:
        fields = json.loads(content) if content.startswith(b"{") else _from_pickle(content)
        unknown, *words = fields["words"]
        vocabulary = CategoricalVocabulary(unknown)
        vocabulary.renumber(words)
        vocabulary._freq.update(dict(fields["counts"]))
        vocabulary.freeze(fields["frozen"])
        sizes, tokenizer = (
            (fields["max_document_length"], fields["min_frequency"]),
            fields["tokenizer"],
        )
    except ValueError, LookupError, TypeError:
        raise UserError(f"{path}: is damaged, or not a saved VocabularyProcessor") from None
    return Saved(*sizes, vocabulary, tokenizer and _scripts_function(tokenizer, path))


def _scripts_function(name: str, path: Path) -> Any:
    """A file may name a function of the running script, and no other code."""
    module, _, attribute = name.partition(" ")
    function = getattr(sys.modules.get(module), attribute, None)
    if not (inspect.isfunction(function) and is_user_code(function.__globals__)):
        raise UserError(
            f"{path}: needs the tokenizer {module}.{attribute}; define it in that module"
        )
    return function


def _from_pickle(content: bytes) -> dict[str, Any]:
    values = _plain_values(content)

    def after(attribute: str) -> list[Any]:
        return values[values.index(attribute) + 1 :]

    numbers = _table(after("_mapping"))
    by_number = {number: word for word, number in reversed(numbers.items())}
    count = next(n for n in range(len(by_number) + 1) if n not in by_number)
    if count < len(numbers) - 2:  # at most the processor's two sizes can follow the table
        raise ValueError
    words = [by_number[number] for number in range(count)]
    counts = _table([v for v in after("_freq") if not isinstance(v, _Name)])
    tokenizer = after("_tokenizer")[0]
    return {
        "max_document_length": int(after("max_document_length")[0]),
        "min_frequency": int(after("min_frequency")[0]),
        "words": words,
        "counts": [(word, counts[word]) for word in words if word in counts],
        "frozen": after("_freeze")[0],
        "tokenizer": None if tokenizer.startswith("tensorflow") else tokenizer,
    }


class _Name(str):
    """The module and the name of a class or a function."""


def _plain_values(content: bytes) -> list[Any]:
    """The strings, numbers and names in a pickle, in their order."""
    values: list[Any] = []
    memo: dict[int, Any] = {}
    top = None
    for opcode, argument, _ in pickletools.genops(content):
        if opcode.name.endswith("PUT"):
            memo[argument] = top  # type: ignore[index]
            continue
        if opcode.name.endswith("GET"):
            top = memo[argument]  # type: ignore[index]
        elif opcode.name == "GLOBAL":
            top = _Name(argument)
        else:
            top = {"NEWTRUE": True, "NEWFALSE": False}.get(opcode.name, argument)
        if top is not None:
            values.append(top)
    return values


def _table(values: list[Any]) -> dict[Any, int]:
    """The pairs of a key and a whole number with which `values` starts."""
    table: dict[Any, int] = {}
    for key, number in zip(values[::2], values[1::2], strict=False):
        if type(number) is not int:
            break
        table.setdefault(key, number)
    return table
