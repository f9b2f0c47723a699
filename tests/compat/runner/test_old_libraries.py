"""Which Keras and which TensorFlow an installed library gets."""

import pytest

WORKERS = """
    import multiprocessing, plain
    if __name__ == "__main__":
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            print(plain.age(), pool.apply(plain.age))
"""


def test_a_library_marked_as_old_is_old_in_a_spawned_worker_too(install, write, run):
    install("plain.py", "import numpy\ndef age(): return int(numpy.uint8(200) + 100)")
    script = write("old.py", WORKERS)

    assert run(script).stdout == "44 44\n"
    assert run("--old-library", "plain", script).stdout == "300 300\n"


@pytest.mark.full
def test_a_library_marked_as_old_gets_tensorflow_1(install, write, run):
    install("plain.py", "import tensorflow as tf")
    script = write("old.py", "import plain\nprint(plain.tf.__version__)")

    assert run("--old-library=plain", script).stdout == "1.15.5\n"


@pytest.mark.parametrize("name", ["no-such", "nowhere", "tensorflow"])
def test_a_wrong_name_gets_one_line(name, write, run):
    result = run("--old-library", name, write("old.py", "print(1)"))

    (message,) = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (2, "") and name in message


@pytest.mark.full
def test_a_search_in_several_processes_has_the_real_keras(real_keras, write, run):
    pytest.importorskip("sklearn")
    script = """
        import keras, numpy as np
        from keras.wrappers.scikit_learn import KerasRegressor
        from sklearn.model_selection import cross_val_score
        def build():
            model = keras.Sequential([keras.layers.Dense(1, init="ones", input_dim=1)])
            model.compile(keras.optimizers.SGD(0), "mse")
            return model
        search = KerasRegressor(build, verbose=0)
        print(cross_val_score(search, np.ones((4, 1)), np.arange(4), cv=2, n_jobs=2))
    """
    result = run(write("old.py", script))

    assert result.stdout == "[-0.5 -2.5]\n", result.stderr
