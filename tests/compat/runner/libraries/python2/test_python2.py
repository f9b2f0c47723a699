"""Python 2 runs as it did, and Python 3 is never taken for it."""

import json
from pathlib import Path

import pytest

HALF = "import sys; sys.stdout.write(str(7 / 2))\n"
NOTICE = ": this is Python 2, so the program is read as Python 2\n"


def test_idioms_print_what_python_2_printed(run):
    script = Path(__file__).with_name("idioms.py2")
    result = run(script)

    assert result.stdout == script.with_suffix(".txt").read_text(), result.stderr
    assert result.stderr.endswith(NOTICE) and result.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("if False: print 'hello'", 2),
        ("try:\n    int('x')\nexcept ValueError, error:\n    error.args", 4),
        ("try:\n    int('x')\nexcept (KeyError, ValueError), e:\n    e.args", 4),
        ("if False: print >>sys.stderr, 'hello'", 2),
        ("import cPickle", 2),
        ("def train():\n    xrange(3)\nif __name__ == '__main__':\n    train()", 3),
        ("{}.iteritems()", 2),
        ("if False: pickle.load(open('cora.x'))", 2),
    ],
)
def test_python_2_is_recognised(source, line, write, run):
    script = write("old.py", HALF + source)
    result = run(script)

    assert (result.stdout, result.stderr) == ("3", f"{script}:{line}{NOTICE}")


@pytest.mark.parametrize(
    "source",
    [
        "try:\n    import cPickle\nexcept ImportError:\n    pass",
        "try:\n    import Queue\nexcept Exception:\n    pass",
        "if sys.version_info[0] == 2:\n    range = xrange",
        "def steps():\n    if sys.version_info[0] > 2: return\n    xrange(3)\nsteps()",
        "isinstance('', str) or isinstance('', unicode)",
        "from six.moves import xrange\nxrange(3)",
        "if False: pickle.load(open('cora.x', 'rb')), json.load(open('cora.x'))",
        "import six\nsix.iteritems({})",
        "def left_over():\n    xrange(3)",
        "if False: xrange(3), print('ported', 'mostly')",
        "if False: xrange(3), f'{sys}'",
        "try:\n    pass\nexcept (KeyError, sys):\n    pass",
    ],
)
def test_python_3_keeps_its_division(source, write, run):
    result = run(write("new.py", HALF + source))

    assert (result.stdout, result.stderr) == ("3.5", "")


def test_a_script_imports_its_neighbours_even_beside_an_init_file(write, run):
    write("__init__.py", "")
    write("settings.py", "import sizes\nprint sizes.HALF")
    write("sizes.py", "HALF = 7 / 2")

    assert run(write("old.py", "import settings")).stdout == "3\n"


@pytest.mark.parametrize("start", [["old.py"], ["-m", "old"]])
def test_one_file_settles_it_for_all_but_those_that_say_otherwise(start, write, run, tmp_path):
    write("old.py", HALF + "import package, future, new")
    write("package/__init__.py", "import sibling\n" + HALF + "from . import last")
    write("package/sibling.py", "import numpy\nprint(numpy.arange(3) / 2)")
    last = write("package/last.py", "print 'last'")
    write("future.py", "from __future__ import division\n" + HALF)
    write("new.py", "print(f'{7 / 2}')")
    result = run(*start)

    assert (result.stdout, result.stderr) == ("3[0 0 1]\n3last\n3.53.5\n", f"{last}:1{NOTICE}")
    assert [file.name[:3] for file in tmp_path.rglob("*.pyc") if "new" not in file.name] == []


@pytest.mark.parametrize(
    "source", ["def load():\n    import helper\nload()", "eval('xrange(3)')", "long(1)"]
)
def test_what_shows_too_late_gets_advice_that_works(source, write, run):
    write("helper.py", "if False: print 'hello'")
    script = write("old.py", HALF + source)
    result = run(script)

    assert result.returncode == 1
    (message,) = result.stderr.splitlines()
    assert message.startswith(f"{script}:") and message.endswith("`tf1 --python2`")
    assert (run("--python2", script).stdout, run("--python2", script).returncode) == ("3", 0)


def test_python_3_can_be_insisted_on(write, run):
    assert run("--python3", write("new.py", HALF + "if False: xrange(3)")).stdout == "3.5"


def test_a_traceback_shows_the_lines_as_written(write, run):
    helper = write(
        "helper.py",
        "import urllib2\ndef fail((a, b)):\n    print a, b\n    print a / b\nfail((1, 0))",
    )
    script = write("old.py", "\nimport helper")

    assert run(script).stderr.splitlines()[1:-1] == [
        "Traceback (most recent call last):",
        f'  File "{script}", line 2, in <module>',
        "    import helper",
        f'  File "{helper}", line 5, in <module>',
        "    fail((1, 0))",
        f'  File "{helper}", line 4, in fail',
        "    print a / b",
    ]


def test_a_slip_in_python_3_stays_a_syntax_error(write, python, run):
    script = write("new.py", "name = f'{1}'\nprint name")

    assert run(script).stderr == python(script).stderr


def test_a_library_installed_beside_the_script_stays_python_3(write, run):
    write("library/__init__.py", HALF)
    write("Some_Library-1.0.dist-info/RECORD", "library/__init__.py,,")

    assert run("--python2", write("old.py", HALF + "import library")).stdout == "33.5"


def test_bytes_that_would_quietly_miss_their_text_stop_the_program(write, run):
    source = "import base64\nword = base64.b64decode('aGFt'){}\nprint dict(ham=1).get(word)"
    script = write("old.py", source.format(""))
    result = run(script)

    assert result.returncode == 1
    assert (
        result.stderr.splitlines()[1].startswith(f"{script}:3: ") and ".decode()" in result.stderr
    )
    assert run(write("old.py", source.format(".decode()"))).stdout == "1\n"


def test_a_future_import_lasts_through_a_notebook(write, run):
    sources = [
        "print 7 / 2",
        "from __future__ import (division,\n    print_function)",
        "print(7 / 2, len(xrange(2)), end='!')",
    ]
    cells = [{"cell_type": "code", "source": source} for source in sources]

    assert run(write("old.ipynb", json.dumps({"cells": cells}))).stdout == "3\n3.5 2!"
