"""What the standard library has lost since Python 3.7."""

import collections.abc
import gc
import math
import reprlib
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

from compat.runner.patching import Function, add, patch, put


class ArgSpec(NamedTuple):
    args: list[str]
    varargs: str | None
    keywords: str | None
    defaults: tuple[Any, ...] | None


def restore_base64(base64: Any) -> None:
    add(base64, encodestring=base64.encodebytes, decodestring=base64.decodebytes)


def restore_collections(module: Any) -> None:
    add(module, **{name: getattr(collections.abc, name) for name in collections.abc.__all__})
    # The interpreter keeps this type's own dictionary apart, where `put` does not reach.
    (members,) = gc.get_referents(vars(module.OrderedDict))
    members["__repr__"] = _as_pairs
    put(module.OrderedDict, __repr__=_as_pairs)


def restore_element_tree(etree: Any) -> None:
    put(etree.Element, getchildren=lambda element: list(element), getiterator=etree.Element.iter)
    add(etree.ElementTree, getiterator=etree.ElementTree.iter)


def restore_fractions(fractions: Any) -> None:
    add(fractions, gcd=math.gcd)


def restore_inspect(inspect: Any) -> None:
    add(inspect, getargspec=lambda function: ArgSpec(*inspect.getfullargspec(function)[:4]))


def restore_random(random: Any) -> None:
    patch(random, "sample", when="user is refused")(_sample_of_a_set)
    patch(random, "randint", "randrange", when="user is refused")(_with_whole_floats)


def restore_threading(threading: Any) -> None:
    add(threading.Thread, isAlive=threading.Thread.is_alive)


def restore_time(time: Any) -> None:
    add(time, clock=time.perf_counter if sys.platform == "win32" else time.process_time)


def _sample_of_a_set(sample: Function, population: Any, k: int) -> Any:
    is_set = isinstance(population, collections.abc.Set)
    return sample(tuple(population) if is_set else population, k)


def _with_whole_floats(draw: Callable[..., int], *bounds: Any) -> int:
    return draw(*(int(bound) if bound == int(bound) else bound for bound in bounds))


@reprlib.recursive_repr()
def _as_pairs(table: Any) -> str:
    return f"{type(table).__name__}({list(table.items()) or ''})"
