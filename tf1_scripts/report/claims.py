"""Every claim of the five articles: one question, one measurement and one rule each.

The rules here and the counts of seeds in plan.py were committed before the runs that they judge.
Do not adjust either to move a verdict.
"""

from typing import NamedTuple

from tf1_scripts.report import measures as m
from tf1_scripts.report.rules import EPOCH, HUNDREDTH, POINT, TENTH, Expect, Rule

A_POINT, UNDER_A_POINT = Rule(Expect.EFFECT, POINT), Rule(Expect.NO_EFFECT, POINT)
A_TENTH, UNDER_A_TENTH = Rule(Expect.EFFECT, TENTH), Rule(Expect.NO_EFFECT, TENTH)
NORMS = "L0", "L1", "L2"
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
    return m.difference("gap", ("overfit_causes", arm), ("overfit_causes", control))


def _units(count: int) -> m.ArmName:
    return "imdb_capacity", f"units_{count}"


_ARTICLE_A = (
    Claim(
        "A1",
        "The tanh network overfits even 55,000 images",
        "Train accuracy ends {} [above/below] test accuracy",
        m.final("gap", m.FULL),
        A_POINT,
        "gaps",
    ),
    Claim(
        "A2",
        "The tanh network overfits 10,000 images",
        "Train accuracy ends {} [above/below] test accuracy",
        m.final("gap", m.SWAPPED),
        A_POINT,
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
    Claim(
        "A4a",
        "Dropout narrows the gap on 55,000 images",
        "It [narrows/widens] the gap by {}",
        m.difference("gap", m.FULL, m.DROPOUT),
        A_POINT,
        "dropout",
    ),
    Claim(
        "A4b",
        "Dropout narrows the gap on 10,000 images",
        "It [narrows/widens] the gap by {}",
        m.difference("gap", m.SWAPPED, m.DROPOUT_SWAPPED),
        A_POINT,
        "dropout",
    ),
    Claim(
        "A5a",
        "Too little data causes overfitting",
        "The gap is {} [wider/narrower] on 500 images than on 55,000",
        _gap_added("samples_500", "samples_55000"),
        A_POINT,
        "causes",
    ),
    Claim(
        "A5b",
        "A biased sample causes overfitting",
        "Training on one background, and not on many, [widens/narrows] the gap by {}",
        _gap_added("background_one", "background_varied"),
        A_POINT,
        "causes",
    ),
    Claim(
        "A5c",
        "Noise causes overfitting",
        "Making 40% of the labels wrong [widens/narrows] the gap by {}",
        _gap_added("noise_40", "noise_0"),
        A_POINT,
        "causes",
    ),
)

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
        for letter, layers, arm in (
            ("a", "one hidden layer", m.ONE_LAYER),
            ("b", "four hidden layers", m.ALL_DATA),
        )
    ),
    Claim(
        "B2a",
        "On 1,000 images the training loss falls to almost nothing",
        "It ends at {}",
        m.final("train_loss", m.SMALL_SAMPLE),
        Rule(Expect.NO_EFFECT, HUNDREDTH),
        "small_sample_loss",
    ),
    Claim(
        "B2b",
        "On 1,000 images the test loss falls and then rises",
        "It ends {} above its lowest",
        m.rise_from_lowest(m.SMALL_SAMPLE),
        A_TENTH,
        "small_sample_loss",
    ),
    Claim(
        "B2c",
        "The test loss also rises when each step takes all 1,000 images",
        "It ends {} above its lowest",
        m.rise_from_lowest(m.FULL_BATCH),
        A_TENTH,
        "small_sample_loss",
    ),
    Claim(
        "B3a",
        "On 1,000 images test accuracy levels off lower than on all the data",
        "It ends {} [lower/higher]",
        m.difference("test_accuracy", m.ALL_DATA, m.SMALL_SAMPLE),
        A_POINT,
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
        m.end_over_chosen("polynomial", "degree", 0),
        A_TENTH,
        "polynomials",
    ),
    Claim(
        "C1b",
        "A polynomial of too high a degree overfits",
        "Degree 15's test loss is {} [above/below] that of the degree that validation chooses",
        m.end_over_chosen("polynomial", "degree", -1),
        A_TENTH,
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
        m.end_over_chosen("capacity", "width", 0),
        A_TENTH,
        "capacity",
    ),
    Claim(
        "C1e",
        "A network that is too wide generalises worse",
        "The test loss of 512 units is {} [above/below] that of the width that validation chooses"
        " | In every seed the widest network, of 512 units, has the lowest validation loss",
        m.end_over_chosen("capacity", "width", -1),
        A_TENTH,
        "capacity",
    ),
    Claim(
        "C1f",
        "A network that is too deep generalises worse",
        "The test loss of 16 layers is {} [above/below] that of the depth that validation chooses",
        m.end_over_chosen("capacity", "depth", -1),
        A_TENTH,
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
            A_POINT,
            "penalties",
        )
        for letter, norm in zip("abc", NORMS, strict=True)
    ),
    *(
        Claim(
            f"C2{letter}",
            f"An {norm} penalty lowers the test loss",
            "At the strength that validation chooses, the loss is {} [lower/higher]",
            m.loss_saved_by_penalty(norm),
            A_TENTH,
            "penalties",
        )
        for letter, norm in zip("def", NORMS, strict=True)
    ),
    *(
        Claim(
            f"C2{letter}",
            f"A stronger {norm} penalty makes the weights sparser",
            "From the weakest to the strongest, the share of zeros [grows/shrinks] by {}",
            m.zeros_added(norm),
            A_POINT,
            "penalties",
        )
        for letter, norm in zip("ghi", NORMS, strict=True)
    ),
    Claim(
        "C3",
        "The more layers have dropout, the better the network generalises",
        "Test accuracy is {} [higher/lower] with dropout in four layers than in one",
        m.difference(
            "test_accuracy", ("dropout_layers", "layers_4"), ("dropout_layers", "layers_1")
        ),
        A_POINT,
        "dropout_layers",
    ),
    *(
        Claim(
            f"C4{letter}",
            f"Augmenting by {kind} helps",
            "It [raises/lowers] test accuracy by {}",
            m.difference("test_accuracy", ("augmentation", kind), ("augmentation", "none")),
            A_POINT,
            "augmentation",
        )
        for letter, kind in zip("abcdef", AUGMENTATIONS, strict=True)
    ),
)

_ARTICLE_D = (
    Claim(
        "D1",
        "Inverted dropout keeps the mean of its input",
        "After dropout at rate 0.5, the mean of a million ones is {} [above/below] 1",
        m.drift_of_the_mean,
        Rule(Expect.NO_DIFFERENCE, HUNDREDTH),
        "fashion",
    ),
    Claim(
        "D2",
        "On Fashion-MNIST, dropout makes no clear difference",
        "Over the last five epochs, it [raises/lowers] test accuracy by {}",
        m.gain_on_fashion,
        Rule(Expect.NO_DIFFERENCE, POINT),
        "fashion",
    ),
)

_ARTICLE_E = (
    Claim(
        "E1a",
        "A larger network memorises the training set more easily",
        "The training loss of 512 units ends {} [below/above] that of 16",
        m.percent_below("train_loss", _units(512), _units(16)),
        A_TENTH,
        "imdb",
    ),
    Claim(
        "E1b",
        "A larger network ends with a higher test loss",
        "The test loss of 512 units ends {} [above/below] that of 16",
        m.percent_above("test_loss", _units(512), _units(16)),
        A_TENTH,
        "imdb",
    ),
    Claim(
        "E1c",
        "A larger network ends with a lower test accuracy",
        "The test accuracy of 512 units ends {} [below/above] that of 16",
        m.difference("test_accuracy", _units(16), _units(512)),
        A_POINT,
        "imdb",
    ),
    Claim(
        "E1d",
        "A network that is too small is hard to train",
        "The training loss of 4 units ends {} [above/below] that of 16",
        m.percent_above("train_loss", _units(4), _units(16)),
        A_TENTH,
        "imdb",
    ),
    Claim(
        "E2",
        "Growing a network until the validation loss stops falling finds the right size",
        "The test loss of the size so found is {} above the best size's"
        " | In every seed it finds the one of the three sizes that has the lowest test loss",
        m.chosen_over_best(m.imdb_sizes, m.until_no_better),
        UNDER_A_TENTH,
        "imdb",
    ),
)

CLAIMS = (*_ARTICLE_A, *_ARTICLE_B, *_CAPACITY, *_REMEDIES, *_ARTICLE_D, *_ARTICLE_E)
BY_LABEL = {claim.label: claim for claim in CLAIMS}
