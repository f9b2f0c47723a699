"""The deciding measurements, on made-up runs."""

from types import SimpleNamespace

import pytest

from tf1_scripts.report import measures
from tf1_scripts.report.claims import BY_LABEL
from tf1_scripts.report.evidence import Evidence, NotRun
from tf1_scripts.report.plan import Job
from tf1_scripts.report.stored import StoredRun


def evidence(script, **arms):
    """Two seeds that agree. Each arm is given by its result's fields."""

    def run(seed):
        results = [SimpleNamespace(arm=arm, seed=seed, **fields) for arm, fields in arms.items()]
        return StoredRun(None, results)

    return Evidence({Job(script, "", seed): run(seed) for seed in (0, 1)})


def losses(validation, test, **fields):
    history = {"validation": {"loss": [0, validation]}, "test": {"loss": [0, test]}}
    return {"history": history, **fields}


@pytest.mark.parametrize(("curve", "place"), [([3, 2, 2.5, 1], 1), ([1, 2, 0], 0), ([3, 2, 1], 2)])
def test_growing_stops_at_the_first_size_that_is_no_better(curve, place):
    assert measures.until_no_better(curve) == place


def test_the_size_is_chosen_on_validation_data_and_scored_on_the_test_set():
    runs = evidence(
        "imdb_capacity", units_4=losses(3, 1), units_16=losses(2, 1.5), units_512=losses(4, 2)
    )
    assert BY_LABEL["E2a"].measure(runs).estimate.value == pytest.approx(50)


def test_capacity_is_judged_at_the_last_step_against_the_choice():
    def width(units, *last):
        return losses(*last, point={"axis": "width", "value": units}, test_loss=0)

    runs = evidence("capacity", a=width(2, 5, 6), b=width(8, 1, 2), c=width(512, 2, 1))
    assert [
        BY_LABEL[label].measure(runs).estimate.value for label in ("C1d", "C1e")
    ] == pytest.approx([200, -50])


def test_a_penalty_is_chosen_on_validation_data():
    def arm(validation, test, point=None):
        return {"test_accuracy": test, "extras": validation, "point": point}

    point = {"axis": "L2 strength", "value": 0}
    runs = evidence(
        "regularization",
        none=arm({}, 0.8),
        weak=arm({"validation_accuracy": 0.9}, 0.81, point),
        strong=arm({"validation_accuracy": 0.7}, 0.99, point),
    )
    assert BY_LABEL["C2c"].measure(runs).estimate.value == pytest.approx(1)
    with pytest.raises(NotRun):  # these runs have no validation loss
        BY_LABEL["C2f"].measure(runs)


def test_article_b_is_judged_by_accuracy_and_by_loss_apart():
    history = {"test": {"accuracy": [0.9, 0.97, 0.94], "loss": [3, 1, 1.5]}}
    runs = evidence("overfit_small_sample", all_data={"history": history})
    assert BY_LABEL["B1b"].measure(runs).estimate.value == pytest.approx(3)
    assert BY_LABEL["B1d"].measure(runs).estimate.value == pytest.approx(50)
