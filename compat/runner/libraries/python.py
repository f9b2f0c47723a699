"""What the standard library has lost since Python 3.7."""

import collections.abc
import gc
import reprlib
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

from compat.runner.patching import Function, add, patch, put, renamed


class ArgSpec(NamedTuple):
    args: list[str]
    varargs: str | None
    keywords: str | None
    defaults: tuple[Any, ...] | None


def restore_argparse(argparse: Any) -> None:
    """A lone % in an option's help did no harm until the help was shown."""
    put(argparse._ActionsContainer, _check_help=lambda parser, action: None)


def restore_array(array: Any) -> None:
    add(array.array, tostring=array.array.tobytes, fromstring=array.array.frombytes)


def restore_base64(base64: Any) -> None:
    add(base64, encodestring=base64.encodebytes, decodestring=base64.decodebytes)


def restore_collections(module: Any) -> None:
    add(module, **{name: getattr(collections.abc, name) for name in collections.abc.__all__})
    # The interpreter keeps this type's own dictionary apart, where `put` does not reach.
    (members,) = gc.get_referents(vars(module.OrderedDict))
    members["__repr__"] = _as_pairs
    put(module.OrderedDict, __repr__=_as_pairs)


def restore_configparser(configparser: Any) -> None:
    add(configparser, SafeConfigParser=configparser.ConfigParser)
    add(configparser.RawConfigParser, readfp=configparser.RawConfigParser.read_file)


def restore_element_tree(etree: Any) -> None:
    put(etree.Element, getchildren=lambda element: list(element), getiterator=etree.Element.iter)
    add(etree.ElementTree, getiterator=etree.ElementTree.iter)


def restore_fractions(fractions: Any) -> None:
    add(fractions, gcd=_gcd)


def restore_inspect(inspect: Any) -> None:
    add(inspect, getargspec=lambda function: ArgSpec(*inspect.getfullargspec(function)[:4]))


def restore_json(json: Any) -> None:
    patch(json, "load", "loads", when="user calls")(renamed(encoding=None))


def restore_math(math: Any) -> None:
    patch(math, "factorial", when="user is refused")(_with_whole_floats)


def restore_open(module: Any) -> None:
    patch(module, "open", when="user is refused")(open_without_u)


def restore_random(random: Any) -> None:
    patch(random, "seed", when="user is refused")(_seed_with_hash)
    patch(random, "shuffle", when="user is refused")(_shuffle_by)
    patch(random, "sample", when="user is refused")(_sample_of_a_set)
    patch(random, "randint", "randrange", when="user is refused")(_with_whole_floats)


def restore_threading(threading: Any) -> None:
    add(threading.Thread, isAlive=threading.Thread.is_alive)


def restore_time(time: Any) -> None:
    add(time, clock=time.perf_counter if sys.platform == "win32" else time.process_time)


def restore_unittest(unittest: Any) -> None:
    case = unittest.TestCase
    add(case, assertEquals=case.assertEqual, assertNotEquals=case.assertNotEqual)
    add(case, assertAlmostEquals=case.assertAlmostEqual, assertRaisesRegexp=case.assertRaisesRegex)
    add(case, assertRegexpMatches=case.assertRegex, assert_=case.assertTrue)


def open_without_u(today: Function, file: Any, mode: str = "r", *args: Any, **kwargs: Any) -> Any:
    return today(
        file, "r" + mode.replace("U", "").replace("r", "") if "U" in mode else mode, *args, **kwargs
    )


def _gcd(a: Any, b: Any) -> Any:
    """Unlike `math.gcd`, it took floats, and kept the sign of `b`."""
    return _gcd(b, a % b) if b else a


def _seed_with_hash(today: Function, a: Any, version: int = 2) -> None:
    today(hash(a) % 2**64, version)


def _shuffle_by(today: Function, x: Any, random: Callable[[], float] | None = None) -> None:
    if random is None:
        return today(x)
    for last in range(len(x) - 1, 0, -1):
        pick = int(random() * (last + 1))
        x[last], x[pick] = x[pick], x[last]


def _sample_of_a_set(sample: Function, population: Any, k: int) -> Any:
    is_set = isinstance(population, collections.abc.Set)
    return sample(tuple(population) if is_set else population, k)


def _with_whole_floats(draw: Callable[..., int], *bounds: Any) -> int:
    return draw(*(int(bound) if bound == int(bound) else bound for bound in bounds))


@reprlib.recursive_repr()
def _as_pairs(table: Any) -> str:
    return f"{type(table).__name__}({list(table.items()) or ''})"
