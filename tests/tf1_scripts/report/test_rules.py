"""The rules, on made-up samples."""

import pytest

from tf1_scripts.report.claims import BY_LABEL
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
    ("low", "high", "effect", "no_effect", "no_difference"),
    [
        (1.1, 45, "supported", "contradicted", "contradicted"),
        (0.2, 0.9, "contradicted", "supported", "supported"),
        (-0.9, 0.9, "contradicted", "supported", "supported"),
        (-5, -1.1, "contradicted", "supported", "contradicted"),
        (-1.5, 0.5, "contradicted", "supported", "inconclusive"),
        (0.5, 1.5, "inconclusive", "inconclusive", "inconclusive"),
        (0.98 - 7.92, 0.98 + 7.92, "inconclusive", "inconclusive", "inconclusive"),
        (1, 1, "inconclusive", "inconclusive", "inconclusive"),
    ],
)
def test_each_verdict_of_each_rule(low, high, effect, no_effect, no_difference):
    verdicts = [Rule(expect, POINT).verdict(between(low, high)) for expect in Expect]
    assert verdicts == [effect, no_effect, no_difference]


@pytest.mark.parametrize(
    ("low", "high", "sentence"),
    [
        (2, 4, "It narrows the gap by 3.00 points."),
        (-4, -2, "It widens the gap by 3.00 points."),
        (-0.1, 0.5, "It narrows the gap by 0.20 points."),
        (0.1, 0.5, "It narrows the gap by 0.30 points, which is real but too small to matter."),
        (0.1, 1.5, "It narrows the gap by 0.80 points, but the seeds differ too much to decide."),
    ],
)
def test_the_sentence_says_why(low, high, sentence):
    assert str(Judgement(BY_LABEL["A4b"], between(low, high))) == sentence


def test_a_tie_in_every_seed_has_words_of_its_own():
    assert str(Judgement(BY_LABEL["C1e"], between(0, 0))).startswith("In every seed the widest")
    assert str(Judgement(BY_LABEL["C1e"], between(-2, 2))) == (
        "The test loss of 512 units is 0.0% above that of the width that validation chooses."
    )
