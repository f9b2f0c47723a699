import re

import pytest


def test_the_report_agrees_with_the_script(measured, sources, diagnosed):
    found = diagnosed(measured)
    for words in re.findall(r"# says: (.*)", sources[measured]):
        assert words in found["report"]
    if found["printed"]:
        measure, figure = found["printed"].split()
        # Float32 sums in another order; an image on the very boundary may change sides.
        assert found["scores"][0]["test"][measure] == pytest.approx(
            float(figure), rel=1e-3, abs=1e-7
        )


def test_a_gan_gets_one_line_and_no_finding(diagnosed):
    assert diagnosed("gan")["report"].splitlines()[1:] == ["No slips found."]


def test_each_fold_is_a_model_of_its_own(diagnosed):
    assert len(diagnosed("cross_validation")["scores"]) == 3
