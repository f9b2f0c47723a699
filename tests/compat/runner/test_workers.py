"""Workers that are not forked get what the script gets."""

import multiprocessing
import sys

import pytest

POOL = """
    import multiprocessing, sys, time
    def work(n):
        return n / 2, time.clock() > 0, sys.argv[1:]
    if __name__ == "__main__":
        pool = multiprocessing.get_context(sys.argv[1]).Pool(1)
        print(pool.map(work, [7]))
        pool.terminate()
"""


@pytest.mark.parametrize("method", sorted({*multiprocessing.get_all_start_methods()} - {"fork"}))
@pytest.mark.parametrize(
    ("start", "half"), [("old.py", 3.5), ("--python2 old.py", 3), ("--python2 -m old", 3)]
)
def test_a_new_worker_is_under_the_runner(method, start, half, write, tf1):
    write("old.py", POOL)
    write("compat.py", "raise SystemExit('the project has a module of this name')")
    result = tf1(*start.split(), method)

    assert (result.stdout, result.stderr) == (f"[({half}, True, ['{method}'])]\n", "")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux still forks safely")
def test_workers_are_forked_on_linux_as_they_were(write, run):
    source = "import multiprocessing\nmultiprocessing.Process(target=lambda: print(1)).start()"

    assert run(write("old.py", source)).stdout == "1\n"
