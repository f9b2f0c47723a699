"""The rules, on made-up samples."""

import pytest

from tf1_scripts.report.claims import BY_LABEL
from tf1_scripts.report.contrast import Contrast, How
from tf1_scripts.report.evidence import Estimate, NotRun, Sample
from tf1_scripts.report.judgement import Judgement
from tf1_scripts.report.rules import POINT, Expect, Rule


def sample(*values):
    return Sample(dict(enumerate(values)))


def between(low, high):
    return Estimate((low + high) / 2, low, high, 5)


def test_the_interval_is_students():
    half = 4.303 / 3**0.5  # t(0.975, 2) * s / √n
    assert sample(1, 2, 3).estimate == pytest.approx((2, 2 - half, 2 + half, 3), rel=1e-3)


def test_seeds_are_paired_and_one_is_too_few():
    assert (Sample({0: 5, 1: 9, 2: 7}) - Sample({1: 8, 0: 4})).by_seed == {0: 1, 1: 1}
    with pytest.raises(NotRun):
        sample(1)


def test_twice_and_half_cancel_in_a_ratio():
    assert sample(2, 5).percent_above(sample(1, 10)).value == pytest.approx(0)
    assert sample(3, 30).percent_above(sample(2, 20)) == pytest.approx((50, 50, 50, 2))
    saved = sample(1, 12, 100).percent_below(sample(4, 40, 400))
    assert 50 < saved.low < saved.value < saved.high < 100


@pytest.mark.parametrize(
    ("low", "high", "verdicts"),  # of an effect, a large one, none, and no difference
    [
        (1.1, 45, "supported supported contradicted contradicted"),
        (0.2, 0.9, "supported contradicted supported supported"),
        (0.5, 1.5, "supported inconclusive inconclusive inconclusive"),
        (-0.9, 0.9, "contradicted contradicted supported supported"),
        (0, 0, "contradicted contradicted supported supported"),
        (-0.3, -0.1, "contradicted contradicted supported supported"),
        (-5, -1.1, "contradicted contradicted supported contradicted"),
        (-1.5, 0.5, "contradicted contradicted supported inconclusive"),
        (-0.1, 1.5, "inconclusive inconclusive inconclusive inconclusive"),
        (0, 1, "inconclusive inconclusive inconclusive inconclusive"),
    ],
)
def test_each_verdict_of_each_rule(low, high, verdicts):
    found = [Rule(expect, POINT).verdict(between(low, high)) for expect in Expect]
    assert found == verdicts.split()


@pytest.mark.parametrize(
    ("changes", "sentence"),
    [
        ((2.9, 3, 3.1), "narrows the gap by 3.00 points, which is 60% of the control's errors."),
        ((-3, -3, -3), "widens the gap by 3.00 points, which is 60% of the control's errors."),
        ((0.3, 0.3, 0.3), "0.30 points, which is 6% of the control's errors: a small effect."),
        ((0, 0.2, 0.4), "0.20 points, which is 4% of the control's errors, and may be chance."),
        ((-1, 1, 3), "20% of the control's errors; the seeds differ too much to decide."),
    ],
)
def test_the_sentence_gives_the_direction_and_the_size(changes, sentence):
    contrast = Contrast(sample(*changes), How.MINUS, sample(0, 0, 0), errors=sample(4, 5, 6, 99))
    assert str(Judgement(BY_LABEL["A4b"], contrast)).endswith(sentence)


def test_a_tie_in_every_seed_has_words_of_its_own():
    def sentence(*losses):
        return str(Judgement(BY_LABEL["C1e"], Contrast(sample(*losses), How.ABOVE, sample(2, 2))))

    assert sentence(2, 2).startswith("In every seed the widest")
    assert sentence(1, 4).startswith("The test loss of 512 units is 0.0% ")
