from pathlib import Path

from tf1_scripts.diagnosis.remedies import REMEDIES
from tf1_scripts.report import stored
from tf1_scripts.report.evidence import Evidence

REFERENCE = Path(__file__).parents[3] / "logs" / "reference"
CONTROLS = {
    "best_recipe": ("augmentation", "none"),
    "overfit_small_sample": ("overfit_small_sample", "small_sample"),
    "augmentation": ("augmentation", "none"),
    "dropout_layers": ("dropout_layers", "layers_0"),
    "regularization": ("regularization", "none"),
}


def test_the_remedies_are_the_best_arms_of_the_stored_runs_in_order():
    evidence, best = Evidence(stored.finished(REFERENCE)), []
    for script, control in CONTROLS.items():
        plain = evidence.arm(*control).final("test_accuracy")
        arms = evidence.arms[script, ""]
        gains = {name: seeds.final("test_accuracy") - plain for name, seeds in arms.items()}
        arm = max(gains, key=lambda name: gains[name].mean)
        best.append((gains[arm].mean, (script, arm, str(gains[arm]))))
    expected = [remedy for _, remedy in sorted(best, reverse=True)]
    assert [tuple(remedy[1:]) for remedy in REMEDIES] == expected, "update diagnosis/remedies.py"
