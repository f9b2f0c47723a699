"""The two commands, from start to end."""

import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tf1_scripts.lab.output import comparison, results

NOISY_TABLE = Path(__file__).with_name("scripts") / "noisy_table.py"
# With time to spare, the search does the same on a slow machine as on a fast one.
UNHURRIED = """
from tf1_scripts import remedy, search
search.budget.TIMES_THE_SCRIPT = 1000
remedy.main()
"""


@pytest.mark.full
def test_a_wide_network_on_a_noisy_table_is_cured(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(NOISY_TABLE.parents[4]))
    line = [sys.executable, "-c", UNHURRIED, NOISY_TABLE]
    done = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    [folder] = tmp_path.glob("logs/remedy/*")
    arms = comparison.by_arm(map(results.read, results.find(folder)))
    finals = {s[0].arm: s for s in arms.values() if not comparison.fold(s[0])}
    before, after = (comparison.figures(finals[arm])["test loss"] for arm in ("as_it_is", "cured"))
    assert before.value == pytest.approx(0.56, abs=0.06)  # a seed's deviation is 0.023
    assert after.value < 0.52  # 0.41 with both penalties
    assert f"-> {after.value:.4g}" in done.stdout
    assert "More would probably help" in " ".join(done.stdout.split())
    assert (folder / "remedies.png").exists()


@pytest.mark.full
@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_keeps_the_table_of_what_has_finished(command, tmp_path):
    flags = "--data-dir moons --layers 8 --steps 300 --remedy".split()  # noqa: SIM905
    line = command("explore", *flags, forked=True)
    with subprocess.Popen(line, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        assert any("other strengths" in printed for printed in process.stdout)
        process.send_signal(signal.SIGINT)
        rest = process.stdout.read()
    assert process.returncode == 130
    assert re.search(r"smoothing 0\.\d.* ± ", rest)
    assert "Final test" not in rest
    [folder] = tmp_path.glob("logs/remedy/*")
    assert sum(results.read(path).complete for path in results.find(folder)) >= 10


def test_a_script_that_is_not_there_gets_one_line(run_script, tmp_path):
    done = run_script(tmp_path, "remedy", "absent.py")
    assert (done.returncode, done.stdout) == (2, "")
    assert re.fullmatch(r"remedy\.py: .*absent\.py.*\n", done.stderr)
    assert not (tmp_path / "logs").exists()
