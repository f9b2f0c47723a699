import pytest

from tf1_scripts.report.checks import clearly_above, no_clear_change, rising, verdict
from tf1_scripts.report.evidence import NotRun, Sample


def sample(*values):
    return Sample(dict(enumerate(values)))


def test_the_interval_is_students():
    assert sample(1, 2, 3).margin == pytest.approx(4.303 / 3**0.5, rel=1e-3)  # t(0.975, 2) * s / √n


def test_seeds_are_paired_and_one_is_too_few():
    assert (Sample({0: 5, 1: 9, 2: 7}) - Sample({1: 8, 0: 4})).by_seed == {0: 1, 1: 1}
    with pytest.raises(NotRun):
        sample(1)


def test_checks_and_verdicts():
    clear, unclear = clearly_above("", sample(1, 1.1, 0.9)), clearly_above("", sample(1, 2, 3))
    assert verdict([clear]) == "holds"
    assert verdict([clear, unclear]) == "holds in part"
    assert verdict([unclear]) == "does not hold"
    assert not rising("", [sample(0, 0), sample(0, 0)]).passed
    assert no_clear_change("", sample(-0.1, 0.3), 1).passed
    assert not no_clear_change("", sample(-1, 9), 1).passed
