"""What works under `python` gives the same under the runner. The old ways are recorded tests."""

import pytest

TODAYS_CODE = """
    import copy, inspect, pickle, random, sys
    import numpy as np
    import library

    class Duck:
        def __array_function__(self, function, types, args, kwargs):
            return function

    for name in "reshape sum shape transpose histogram".split():
        extra = [1] * (name == "reshape")
        assert getattr(np, name)(Duck(), *extra) is getattr(np, name), name
    assert np.reshape(Duck(), 1) is np.reshape and np.vstack([Duck()]) is np.vstack
    assert {np.array: 1, np.fromstring: 2}[np.array([1], like=Duck())] == 1
    print(inspect.signature(np.reshape), np.array.__name__, np.array.__doc__[:40])

    for function in (np.array, np.reshape, np.fromstring, np.sum):
        assert pickle.loads(library.dumps(function)) == copy.deepcopy(function) == function
    assert np is sys.modules["numpy"] and inspect.ismodule(np)

    class Holder:
        make = np.array
    print(Holder().make([1]), np.float32(2) * np.ones(1, np.float16), [0] * np.uint8(2))
    print(np.float32(1) + np.float32(2), np.uint8(3) + 1j, float(np.array(2)), pow(np.uint8(2), 3))

    original, np.asarray = np.asarray, lambda value: "the script's"
    print(np.asarray(1), library.np.asarray(1), library.asarray(1))
    np.asarray = original
    library.report()
    np.ones(3).reshape(-1) + np.reshape([1, 2, 3], 2)
"""

LIBRARY = """
    import pickle, random
    from itertools import product
    import numpy as np
    from numpy import *

    def dumps(value):
        return pickle.dumps(value)

    def asarray(value):
        return np.asarray(value)

    def report():
        print(type(np.array), type(np.asarray), np.bool, product, max is np.max)
        print((np.float32(1) / 3).dtype, (np.uint8(1) + 1).dtype)
        for rejected in (
            lambda: np.array([[1], [2, 3]]),
            lambda: np.shape([[1], [2, 3]]),
            lambda: np.vstack(map(np.ones, [1])),
            lambda: random.sample({1}, 1),
            lambda: np.ones(2).__float__(),
            lambda: setattr(np.ndarray, "x", 1),
        ):
            try:
                print(rejected())
            except (TypeError, ValueError) as error:
                print(error)
"""


def test_todays_code_and_installed_libraries_see_no_change(write, install, python, run):
    install("library.py", LIBRARY)
    script = write("today.py", TODAYS_CODE)
    plain, ours = python(script), run(script)

    assert plain.stderr.endswith("cannot reshape array of size 3 into shape (2,)\n")
    assert (ours.stdout, ours.stderr) == (plain.stdout, plain.stderr)


def test_an_old_way_lasts_through_a_hot_loop(write, run):
    source = """
        import random
        def draw():
            return sum(random.sample({1}, 1)[0] for _ in range(5000))
        print(draw())
    """
    assert run(write("old.py", source)).stdout == "5000\n"


def test_yaml_loads_with_no_loader_named_but_runs_no_code(write, run):
    pytest.importorskip("yaml")
    source = """
        import yaml
        print(yaml.load("rate: 0.5"))
        yaml.load("!!python/object/apply:print [ran]")
    """
    result = run(write("old.py", source))

    assert result.stdout == "{'rate': 0.5}\n"
    assert "ConstructorError" in result.stderr


def test_a_library_of_an_unknown_version_is_left_as_it_was(write, install, run):
    install(
        "networkx.py",
        """
        from lib2to3.pgen2.parse import ParseError
        from pkg_resources import parse_version
        adjacency_matrix = incidence_matrix = laplacian_matrix = normalized_laplacian_matrix = len
        """,
    )
    result = run(write("old.py", "import networkx as nx; print(nx.adjacency_matrix is len)"))

    assert result.stdout == "True\n"
    assert "does not know this version of networkx" in result.stderr
