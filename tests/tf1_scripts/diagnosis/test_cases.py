"""The cases of the .toml files. In one file, so that one worker runs them, and only once."""

import re
from collections import Counter

import pytest

from tf1_scripts.diagnosis.checks import CHECKS


def marks(source):
    lines = enumerate(source.splitlines(), 1)
    return [
        (found[1], number) for number, line in lines if (found := re.search(r"# at: (\w+)", line))
    ]


def test_a_slip_is_found_at_its_line_and_nothing_else_is(slip, sources, diagnosed):
    found = [(f["file"], f["kind"], f["line"]) for f in diagnosed(slip)["findings"]]
    assert sorted(found) == sorted((f"case_{slip}.py", *mark) for mark in marks(sources[slip]))


def test_a_sound_script_gives_no_finding(sound, diagnosed):
    assert diagnosed(sound)["findings"] == []
    assert diagnosed(sound)["verdicts"], "no training was seen"


def test_each_kind_is_tried_in_several_idioms(sources):
    counts = Counter(kind for source in sources.values() for kind, _ in marks(source))
    assert {kind for kind, count in counts.items() if count > 1} == set(CHECKS)


def test_the_cost_of_dropout_is_measured_against_the_mended_script(diagnosed):
    message = diagnosed("dropout_at_evaluation_fed")["findings"][0]["message"]
    on, off = map(float, re.search(r"([\d.]+)% held out, and not ([\d.]+)%", message).groups())
    mended = diagnosed("dropout_at_evaluation_fed_mended")["scores"][0]["test"]["accuracy"]
    assert on < off == round(100 * mended, 2)


def test_the_report_agrees_with_the_script(measured, sources, diagnosed):
    found = diagnosed(measured)
    for words in re.findall(r"# says: (.*)", sources[measured]):
        assert words in found["report"], found["report"]
    if found["printed"]:
        assert found["verdicts"][0] != "none"
        measure, figure = found["printed"].split()
        # Float32 sums in another order; an image on the very boundary may change sides.
        assert found["scores"][0]["test"][measure] == pytest.approx(
            float(figure), rel=1e-3, abs=1e-7
        )


def test_a_bad_value_is_named_by_its_place_in_the_scripts_own_array(diagnosed):
    assert "row 417 of `table`, column 5" in diagnosed("bad_inputs")["findings"][0]["message"]


def test_a_slip_that_spoils_the_result_takes_the_verdicts_place(diagnosed):
    assert diagnosed("split_mismatch_sorted_rows")["verdicts"] == ["spoiled"]
    assert diagnosed("split_mismatch_sorted_rows_mended")["verdicts"] != ["spoiled"]


def test_a_gan_gets_one_line_and_no_finding(diagnosed):
    assert diagnosed("gan")["report"].splitlines()[1:] == ["No slips found."]


def test_each_fold_is_a_model_of_its_own(diagnosed):
    assert len(diagnosed("cross_validation")["scores"]) == 3
