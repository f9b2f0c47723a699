"""A script behaves as it does under `python`. None of these imports TensorFlow."""

import signal
import subprocess
import sys

import pytest

GREETING = "# 你好\nprint('训练', len('训练'))\n"

SAME_AS_PYTHON = {
    "main module": """
        import atexit, pickle, sys
        class Thing: pass
        print(__name__, __file__, __spec__, __package__, type(__loader__), sys.argv, sys.path[0])
        print(vars(sys.modules["__main__"]) is globals(), __builtins__)
        atexit.register(lambda: print(type(pickle.loads(pickle.dumps(Thing())))))
    """,
    "sibling": "import input_data; print(input_data.OWNER)",
    "exit code": "import sys; sys.exit(7)",
    "exit message": "import sys; sys.exit('gave up')",
    "traceback": "def fail():\n    1 / 0\nfail()",
    "traceback through an import": "import broken",
    "chained traceback": "try:\n    import broken\nexcept KeyError:\n    import not_installed",
    "syntax error": "x = (1,\nprint(x)",
    "misspelt name": "print(undefined_thing)",
    "own excepthook": """
        import sys, traceback
        sys.excepthook = lambda kind, error, trace: print(kind, traceback.format_tb(trace))
        raise KeyError
    """,
    "thread outlives the script": """
        import threading
        def late():
            threading.main_thread().join()
            print(__name__, GREETING)
        GREETING = "still here"
        threading.Thread(target=late).start()
    """,
    "byte order mark": GREETING.encode("utf-8-sig"),
    "CRLF": GREETING.replace("\n", "\r\n").encode(),
    "GBK": f"# coding: gbk\n{GREETING}".encode("gbk"),
}


def outcome(result):
    return result.returncode, result.stdout, result.stderr


@pytest.mark.parametrize("source", SAME_AS_PYTHON.values(), ids=SAME_AS_PYTHON)
def test_outcome_is_the_same_as_under_python(source, write, python, run):
    write("旧 脚本/input_data.py", "OWNER = 'the script'")
    write("旧 脚本/broken.py", "{}['missing']")
    write("旧 脚本/old.py", source)
    command = ["旧 脚本/old.py", "--help", "--", "two words"]

    expected = outcome(python(*command))
    assert expected != (0, "", "")
    assert outcome(run(*command)) == expected


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_ends_the_script_as_under_python(write):
    # Short naps, since Python notices a signal that comes just before one only after it.
    naps = "[time.sleep(0.01) for _ in range(6000)]"
    script = write("old.py", f"import time\nprint('ready', flush=True) or {naps}")
    with subprocess.Popen(
        [sys.executable, "-m", "compat", script],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A shell starts background jobs, pytest among them, with the signal ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        lines = process.stderr.read().splitlines()

    assert process.returncode == -signal.SIGINT
    assert lines[1] == f'  File "{script}", line 2, in <module>'
    assert lines[-1] == "KeyboardInterrupt"


@pytest.mark.parametrize("module", ["project.train", "project", "project.broken"])
def test_a_module_runs_as_under_python(module, write, python, run):
    source = """
        import sys
        from . import EARLY
        print(__name__, __file__, __package__, __spec__.name, sys.argv, sys.path[0], EARLY)
        sys.exit(3)
    """
    write("project/__init__.py", "import sys; EARLY = sys.argv[1:]")
    write("project/__main__.py", source)
    write("project/train.py", source)
    write("project/broken.py", "print('started'); import not_installed")
    plain, ours = python("-m", module, "-m", "--help"), run("-m", module, "-m", "--help")

    assert plain.stdout
    assert (ours.returncode, ours.stdout) == (plain.returncode, plain.stdout)
    assert ours.stderr.splitlines()[-2:] == plain.stderr.splitlines()[-2:]


@pytest.mark.parametrize(
    ("line", "words", "status"),
    [
        ("absent.py", "cannot open absent.py", 2),
        (".", "cannot open .", 2),
        ("-m absent.train", "no module named absent.train", 1),
        ("-m .train", "no module named .train", 1),
        ("-m os.py", "no module named os.py", 1),
    ],
)
def test_what_is_not_a_script_gets_one_line(line, words, status, tf1):
    result = tf1(*line.split())

    assert result.returncode == status
    (message,) = result.stderr.splitlines()
    assert message.startswith("tf1: ")
    assert words in message


@pytest.mark.parametrize("encoding", ["gbk", "utf-16"])
def test_an_undeclared_encoding_gets_one_line(encoding, write, tf1):
    result = tf1(write("old.py", GREETING.encode(encoding)))

    assert (result.returncode, result.stdout) == (1, "")
    (message,) = result.stderr.splitlines()
    assert "save it as UTF-8" in message


def test_no_script_shows_the_usage(run):
    result = run()

    assert result.returncode == 2
    assert result.stderr.startswith("usage: python -m compat SCRIPT")


def test_nothing_heavy_is_loaded_before_the_script_can_set_its_environment(write, run):
    write("old.py", "import sys; print({'numpy', 'tensorflow'} & set(sys.modules))")

    assert run("old.py").stdout == "set()\n"


def test_importing_compat_patches_nothing(python):
    check = """
import builtins, os, sys, time
before = builtins.__import__, dict(os.environ), set(sys.modules) | {"compat"}
import compat
print(before == (builtins.__import__, dict(os.environ), set(sys.modules)), hasattr(time, "clock"))
"""
    assert python("-c", check).stdout == "True False\n"
