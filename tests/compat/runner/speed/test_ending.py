import pytest

# Each is reached only through a cycle, so only the collection at exit ends it.
UNFINISHED = {
    "file": "cycle = [open('out', 'w')]; cycle[0].write('done')",
    "finaliser": "class Last:\n    def __del__(self, open=open):\n"
    "        with open('out', 'w') as out: out.write('done')\ncycle = [Last()]",
}


@pytest.mark.parametrize(
    ("kind", "is_before_import"),
    [
        ("file", False),
        pytest.param("file", True, marks=pytest.mark.full),
        pytest.param("finaliser", False, marks=pytest.mark.full),
    ],
)
def test_what_a_script_leaves_open_is_finished(python, write, tmp_path, kind, is_before_import):
    parts = ["import tensorflow", UNFINISHED[kind] + "\ncycle.append(cycle)"]
    write("script.py", "\n".join(parts[::-1] if is_before_import else parts))
    assert python("-m", "compat", "script.py").returncode == 0
    assert (tmp_path / "out").read_text() == "done"


@pytest.mark.full
def test_a_script_that_leaves_nothing_open_is_spared_the_collection(python, write):
    write(
        "script.py",
        """
        import atexit, gc
        atexit.register(lambda: print(gc.get_freeze_count() > 0))
        import tensorflow as tf
        session = tf.Session()
        session.run(tf.constant(1))
        """,
    )
    result = python("-m", "compat", "script.py")
    assert (result.stdout, result.stderr) == ("True\n", "")
