import os
import subprocess
import sys
import threading
import time
from pathlib import Path

from compat.quiet import muted_startup


def test_noise_is_dropped_and_real_errors_still_show(capfd):
    with muted_startup():
        os.write(2, b"I0000 00:00:1.2 7 port.cc:153] oneDNN custom operations are on.\n")
        os.write(2, b"E0000 00:00:1.3 7 loader.cc:9] a library is missing\n")
    assert capfd.readouterr().err == "E0000 00:00:1.3 7 loader.cc:9] a library is missing\n"


def test_threads_that_overlap_leave_standard_error_as_it_was(capfd):
    first_inside, second_inside = threading.Event(), threading.Event()

    def second():
        first_inside.wait()
        with muted_startup():
            second_inside.set()
            time.sleep(0.1)  # so that it leaves last

    thread = threading.Thread(target=second)
    thread.start()
    with muted_startup():
        first_inside.set()
        second_inside.wait(0.1)
    thread.join()
    os.write(2, b"this must be seen\n")
    assert capfd.readouterr().err == "this must be seen\n"


def test_plain_tensorflow_1_is_quiet_unpatched_and_flushes_files_at_exit(tmp_path):
    program = """
log = open("log.txt", "w")
def note(): log.write("kept")
from compat.v1 import tf
x = tf.placeholder(tf.float32, [None, 2])
y = tf.nn.dropout(tf.layers.dense(x, 2), keep_prob=0.5)
with tf.Session() as session:
    session.run(tf.initialize_all_variables())
    session.run(y, {x: [[1, 2]]})
note()
print(y.name)
"""
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])}
    environment.pop("TF_CPP_MIN_LOG_LEVEL", None)
    result = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, env=environment, capture_output=True
    )
    assert (result.stdout.strip(), result.stderr) == (b"dropout/SelectV2:0", b"")
    assert (tmp_path / "log.txt").read_text() == "kept"
