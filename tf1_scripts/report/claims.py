"""Every claim of the five articles: one question, one measurement and one rule each.

Do not adjust a rule, or a count of seeds in plan.py, to move a verdict.
"""

from typing import NamedTuple

from tf1_scripts.report import measures as m
from tf1_scripts.report.contrast import How
from tf1_scripts.report.rules import EPOCH, HALF, HUNDREDTH, POINT, TENTH, Expect, Rule

MORE_POINTS, MORE_PERCENT = Rule(Expect.EFFECT, POINT), Rule(Expect.EFFECT, TENTH)
UNDER_A_POINT, UNDER_A_TENTH = Rule(Expect.NO_EFFECT, POINT), Rule(Expect.NO_EFFECT, TENTH)
WITHIN_A_POINT = Rule(Expect.NO_DIFFERENCE, POINT)
# A rise from the lowest point is never negative, so its direction would prove nothing.
OVER_A_TENTH = Rule(Expect.LARGE_EFFECT, TENTH)
AUGMENTATIONS = "rotation", "scaling", "translation", "cropping", "perspective", "occlusion"


class Claim(NamedTuple):
    label: str
    text: str
    # "{}" is the number. Of "[this/that]", the first word goes with a number of zero or more.
    # What follows " | " is said instead if the number is exactly zero in every seed.
    finding: str
    measure: m.Measure
    rule: Rule
    figure: str


def _gap_added(arm: str, control: str) -> m.Measure:
    return m.gained("gap", ("overfit_causes", arm), control=("overfit_causes", control))


def _units(count: int) -> m.ArmName:
    return "imdb_capacity", f"units_{count}"


_DROPOUT_PAIRS: list[tuple[str, m.ArmName, m.ArmName]] = [
    ("55,000", m.DROPOUT, m.FULL),
    ("10,000", m.DROPOUT_SWAPPED, m.SWAPPED),
]
_ARTICLE_A = (
    Claim(
        "A1",
        "The tanh network overfits even 55,000 images",
        "Train accuracy ends {} [above/below] test accuracy",
        m.gap(m.FULL),
        MORE_POINTS,
        "gaps",
    ),
    Claim(
        "A2",
        "The tanh network overfits 10,000 images",
        "Train accuracy ends {} [above/below] test accuracy",
        m.gap(m.SWAPPED),
        MORE_POINTS,
        "gaps",
    ),
    Claim(
        "A3",
        "Dropout slows fitting",
        f"With dropout, train accuracy reaches {m.FITTED}% {{}} [later/sooner]",
        m.extra_epochs_to_fit,
        Rule(Expect.EFFECT, EPOCH),
        "dropout",
    ),
    *(
        Claim(
            f"A4{letter}",
            f"Dropout narrows the gap on {images} images",
            "It [narrows/widens] the gap by {}",
            m.lost("gap", dropout, control=plain),
            MORE_POINTS,
            "dropout",
        )
        for letter, (images, dropout, plain) in zip("ab", _DROPOUT_PAIRS, strict=True)
    ),
    *(
        Claim(
            f"A4{letter}",
            f"Dropout narrows the gap on {images} images by much: a half or more",
            "The gap is {} [narrower/wider]",
            m.percent("gap", dropout, How.BELOW, plain),
            Rule(Expect.LARGE_EFFECT, HALF),
            "dropout",
        )
        for letter, (images, dropout, plain) in zip("cd", _DROPOUT_PAIRS, strict=True)
    ),
    Claim(
        "A5a",
        "Too little data causes overfitting",
        "The gap is {} [wider/narrower] on 500 images than on 55,000",
        _gap_added("samples_500", "samples_55000"),
        MORE_POINTS,
        "causes",
    ),
    Claim(
        "A5b",
        "A biased sample causes overfitting",
        "Training on one background, and not on many, [widens/narrows] the gap by {}",
        _gap_added("background_one", "background_varied"),
        MORE_POINTS,
        "causes",
    ),
    Claim(
        "A5c",
        "Noise causes overfitting",
        "Making 40% of the labels wrong [widens/narrows] the gap by {}",
        _gap_added("noise_40", "noise_0"),
        MORE_POINTS,
        "causes",
    ),
)

_PUBLISHED_BY_A = tuple(
    Claim(f"A6{letter}", text, "Ours is {} [higher/lower]", measure, WITHIN_A_POINT, figure)
    for letter, text, measure, figure in (
        (
            "a",
            "On 55,000 images, train accuracy is 100% at the 7th epoch",
            m.fitted_by_epoch(m.FULL, 7),
            "gaps",
        ),
        ("b", "Test accuracy there is 98%", m.over_stated("test_accuracy", m.FULL, 98), "gaps"),
        (
            "c",
            "On 10,000 images, train accuracy is 100% at the 6th epoch",
            m.fitted_by_epoch(m.SWAPPED, 6),
            "gaps",
        ),
        ("d", "Test accuracy there is 94%", m.over_stated("test_accuracy", m.SWAPPED, 94), "gaps"),
        (
            "e",
            "With dropout as published, train accuracy ends at 99.44%",
            m.over_stated("train_accuracy", m.AS_PUBLISHED, 99.44),
            "dropout",
        ),
        (
            "f",
            "With dropout as published, test accuracy ends at 97.51%",
            m.over_stated("test_accuracy", m.AS_PUBLISHED, 97.51),
            "dropout",
        ),
    )
)

_BASELINES = ("one hidden layer", m.ONE_LAYER), ("four hidden layers", m.ALL_DATA)
_ARTICLE_B = (
    *(
        Claim(
            f"B1{letter}",
            f"On all the data, test accuracy never turns down with {layers}",
            "It ends {} below its peak",
            m.fall_from_peak(arm),
            UNDER_A_POINT,
            "small_sample_accuracy",
        )
        for letter, (layers, arm) in zip("ab", _BASELINES, strict=True)
    ),
    *(
        Claim(
            f"B1{letter}",
            f"On all the data, the test loss never turns up with {layers}",
            "It ends {} above its lowest | In every seed it ends at its lowest",
            m.rise_from_lowest(arm),
            UNDER_A_TENTH,
            "small_sample_loss",
        )
        for letter, (layers, arm) in zip("cd", _BASELINES, strict=True)
    ),
    Claim(
        "B2a",
        "On 1,000 images the training loss falls to almost nothing",
        "It ends at {}",
        m.over_stated("train_loss", m.SMALL_SAMPLE, 0),
        Rule(Expect.NO_EFFECT, HUNDREDTH),
        "small_sample_loss",
    ),
    Claim(
        "B2b",
        "On 1,000 images the test loss falls and then rises",
        "It ends {} above its lowest",
        m.rise_from_lowest(m.SMALL_SAMPLE),
        OVER_A_TENTH,
        "small_sample_loss",
    ),
    Claim(
        "B2c",
        "The test loss also rises when each step takes all 1,000 images",
        "It ends {} above its lowest",
        m.rise_from_lowest(m.FULL_BATCH),
        OVER_A_TENTH,
        "small_sample_loss",
    ),
    Claim(
        "B3a",
        "On 1,000 images test accuracy levels off lower than on all the data",
        "It ends {} [lower/higher]",
        m.lost("test_accuracy", m.SMALL_SAMPLE, control=m.ALL_DATA),
        MORE_POINTS,
        "small_sample_accuracy",
    ),
    Claim(
        "B3b",
        "On 1,000 images test accuracy never turns down",
        "It ends {} below its peak",
        m.fall_from_peak(m.SMALL_SAMPLE),
        UNDER_A_POINT,
        "small_sample_accuracy",
    ),
)

_CAPACITY = (
    Claim(
        "C1a",
        "A polynomial of too low a degree underfits",
        "A line's test loss is {} [above/below] that of the degree that validation chooses",
        m.end_over_chosen(m.degrees, 0),
        MORE_PERCENT,
        "polynomials",
    ),
    Claim(
        "C1b",
        "A polynomial of too high a degree overfits",
        "Degree 15's test loss is {} [above/below] that of the degree that validation chooses",
        m.end_over_chosen(m.degrees, -1),
        MORE_PERCENT,
        "polynomials",
    ),
    Claim(
        "C1c",
        "A validation set finds the right degree",
        "The test loss of its choice is {} above the best degree's",
        m.chosen_over_best(m.degrees, m.lowest),
        UNDER_A_TENTH,
        "polynomials",
    ),
    Claim(
        "C1d",
        "A network that is too narrow underfits",
        "Two units' test loss is {} [above/below] that of the width that validation chooses",
        m.end_over_chosen(m.widths, 0),
        MORE_PERCENT,
        "capacity",
    ),
    Claim(
        "C1e",
        "A network that is too wide generalises worse",
        "The test loss of 512 units is {} [above/below] that of the width that validation chooses"
        " | In every seed the widest network, of 512 units, has the lowest validation loss",
        m.end_over_chosen(m.widths, -1),
        MORE_PERCENT,
        "capacity",
    ),
    Claim(
        "C1f",
        "A network that is too deep generalises worse than a single linear layer",
        "The test loss of 16 hidden layers is {} [above/below] that of none",
        m.deepest_over_linear,
        MORE_PERCENT,
        "capacity",
    ),
    Claim(
        "C1g",
        "It also generalises worse than a network with fewer hidden layers",
        "Its test loss is {} [above/below] that of the one that validation chooses",
        m.end_over_chosen(m.hidden_depths, -1),
        MORE_PERCENT,
        "capacity",
    ),
    Claim(
        "C1h",
        "A single linear layer underfits",
        "Its test loss is {} [above/below] that of the depth that validation chooses"
        " | On 1,000 images it has the lowest validation loss of any depth, in every seed",
        m.end_over_chosen(m.depths, 0),
        MORE_PERCENT,
        "capacity",
    ),
)

_REMEDIES = (
    *(
        Claim(
            f"C2{letter}",
            f"An {norm} penalty raises test accuracy",
            "At the strength that validation chooses, it [gains/loses] {}",
            m.accuracy_gained_by_penalty(norm),
            MORE_POINTS,
            "penalties",
        )
        for letter, norm in zip("abc", m.NORMS, strict=True)
    ),
    *(
        Claim(
            f"C2{letter}",
            f"An {norm} penalty lowers the test loss",
            "At the strength that validation chooses, the loss is {} [lower/higher]",
            m.loss_saved_by_penalty(norm),
            MORE_PERCENT,
            "penalties",
        )
        for letter, norm in zip("def", m.NORMS, strict=True)
    ),
    *(
        Claim(
            f"C2{letter}",
            f"A stronger {norm} penalty makes the weights sparser",
            "From the weakest to the strongest, the share of zeros [grows/shrinks] by {}",
            m.zeros_added(norm),
            MORE_POINTS,
            "penalties",
        )
        for letter, norm in zip("ghi", m.NORMS, strict=True)
    ),
    *(
        Claim(
            f"C3{letter}",
            f"Dropout in four layers generalises better than in {fewer}",
            "Test accuracy is {} [higher/lower]",
            m.gained(
                "test_accuracy", ("dropout_layers", "layers_4"), control=("dropout_layers", arm)
            ),
            MORE_POINTS,
            "dropout_layers",
        )
        for letter, fewer, arm in (("a", "none", "layers_0"), ("b", "one", "layers_1"))
    ),
    *(
        Claim(
            f"C4{letter}",
            f"Augmenting by {kind} helps",
            "It [raises/lowers] test accuracy by {}",
            m.gained("test_accuracy", ("augmentation", kind), control=("augmentation", "none")),
            MORE_POINTS,
            "augmentation",
        )
        for letter, kind in zip("abcdef", AUGMENTATIONS, strict=True)
    ),
    Claim(
        "C5",
        "More data is the remedy that matters most",
        "Against the best penalty, dropout or augmentation, 55 times the data [gains/loses] {}",
        m.data_over_other_remedies,
        MORE_POINTS,
        "remedies",
    ),
)

_ARTICLE_D = (
    Claim(
        "D1",
        "Inverted dropout keeps the mean of its input",
        "After dropout at rate 0.5, the mean of a million ones is {} [above/below] 1",
        m.over_stated("mean_at_0.5", m.FASHION, 1),
        Rule(Expect.NO_DIFFERENCE, HUNDREDTH),
        "fashion",
    ),
    *(
        Claim(
            f"D2{letter}",
            f"On Fashion-MNIST, dropout at {rates.replace('_', ' and ')} makes no clear difference",
            "Over the last five epochs, it [raises/lowers] test accuracy by {}",
            m.gain_on_fashion(rates),
            WITHIN_A_POINT,
            "fashion",
        )
        for letter, rates in zip("abc", ("0.2_0.2", "0.2_0.5", "0.5_0.5"), strict=True)
    ),
    Claim(
        "D3a",
        "Fashion-MNIST is too large to overfit: ten epochs leave no gap",
        "With no dropout, train accuracy ends {} [above/below] test accuracy",
        m.gap(m.FASHION),
        UNDER_A_POINT,
        "fashion",
    ),
    Claim(
        "D3b",
        "Fashion-MNIST is too large to overfit: in ten epochs the test loss never turns up",
        "With no dropout, it ends {} above its lowest",
        m.rise_from_lowest(m.FASHION),
        UNDER_A_TENTH,
        "fashion",
    ),
)

_ARTICLE_E = (
    Claim(
        "E1a",
        "A larger network memorises the training set more easily",
        "The training loss of 512 units ends {} [below/above] that of 16",
        m.percent("train_loss", _units(512), How.BELOW, _units(16)),
        MORE_PERCENT,
        "imdb",
    ),
    Claim(
        "E1b",
        "A larger network ends with a higher test loss",
        "The test loss of 512 units ends {} [above/below] that of 16",
        m.percent("test_loss", _units(512), How.ABOVE, _units(16)),
        MORE_PERCENT,
        "imdb",
    ),
    Claim(
        "E1d",
        "A network that is too small is hard to train",
        "The training loss of 4 units ends {} [above/below] that of 16",
        m.percent("train_loss", _units(4), How.ABOVE, _units(16)),
        MORE_PERCENT,
        "imdb",
    ),
    Claim(
        "E2a",
        "Growing a network until the validation loss stops falling finds the right size",
        "The test loss of the size so found is {} above the best size's"
        " | In every seed it finds the one of the three sizes that has the lowest test loss",
        m.chosen_over_best(m.imdb_sizes, m.until_no_better),
        UNDER_A_TENTH,
        "imdb",
    ),
    *(
        Claim(
            f"E2{letter}",
            f"It also finds the right {axis} for 1,000 MNIST images",
            f"The test loss of the {axis} so found is {{}} above the best one's"
            f" | In every seed it finds the {axis} that has the lowest test loss",
            m.chosen_over_best(sweep, m.until_no_better),
            UNDER_A_TENTH,
            "capacity",
        )
        for letter, axis, sweep in (("b", "width", m.widths), ("c", "depth", m.depths))
    ),
)

CLAIMS = (
    *_ARTICLE_A,
    *_PUBLISHED_BY_A,
    *_ARTICLE_B,
    *_CAPACITY,
    *_REMEDIES,
    *_ARTICLE_D,
    *_ARTICLE_E,
)
BY_LABEL = {claim.label: claim for claim in CLAIMS}
