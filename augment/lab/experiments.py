"""The published experiments, each as the comparison that repeats it with controls."""

from dataclasses import replace
from typing import Literal, NamedTuple

from augment.lab.arms import UNLABELLED, Arm
from augment.lab.classifiers import FIXED_C, TAGGER
from augment.lab.comparison import Comparison

PUBLISHED = {"as_published": True}
OPERATIONS = ("synonym", "insert", "swap", "delete")
ALPHAS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5)
AMOUNTS = (1, 2, 4, 8, 16, 32)
FIXED_CS = (0.1, 0.3, 1, 3, 10, 30, 100, 300)
RECIPE = Arm("mlm", 5, PUBLISHED)
PAPER_EDA = Arm("eda", None, PUBLISHED)

# Wei and Zou (2019): mean accuracy over five sets at 500, 2,000, 5,000 and all rows.
PAPER_SIZES = (500, 2_000, 5_000, 1.0)
PAPER_TABLE = {
    ("rnn", "none"): (75.3, 83.7, 86.1, 87.4),
    ("rnn", "eda"): (79.1, 84.4, 87.3, 88.3),
    ("cnn", "none"): (78.6, 85.6, 87.7, 88.3),
    ("cnn", "eda"): (80.7, 86.4, 88.3, 88.8),
}

View = Literal["curve", "alpha", "amount", "masks", "regularisation", "map"]


class Experiment(NamedTuple):
    view: View
    """What its chart varies."""
    comparison: Comparison

    @property
    def tagged(self) -> bool:
        return TAGGER in self.comparison.classifiers


EXPERIMENTS = {
    "default": Experiment("curve", Comparison(sizes=(30, 100, 300), reference_sizes=[600])),
    "recipe": Experiment(
        "curve", Comparison([RECIPE], (10, 30, 100, 300, 1_000, 3_000), ["tfidf_default"], pool=3_000)
    ),
    "regularisation": Experiment(
        "regularisation", Comparison([RECIPE], [1_000], [f"{FIXED_C}{c}" for c in FIXED_CS], pool=3_000)
    ),
    "table": Experiment("curve", Comparison([PAPER_EDA], PAPER_SIZES, ["cnn", "rnn"])),
    "share": Experiment("curve", Comparison([PAPER_EDA], (0.01, 0.05, 0.1, 0.2, 0.5, 1.0), ["cnn"], seeds=3)),
    "alpha": Experiment(
        "alpha",
        Comparison(
            [Arm(name, 4, {"alpha": a, **PUBLISHED}, f"{name} α={a}") for name in OPERATIONS for a in ALPHAS],
            [500],
            ["cnn"],
            seeds=3,
        ),
    ),
    "amount": Experiment(
        "amount",
        Comparison(
            [Arm("eda", n, {"alpha": 0.05, **PUBLISHED}, f"eda n={n}") for n in AMOUNTS],
            [500],
            ["cnn"],
            seeds=3,
        ),
    ),
    "masks": Experiment(
        "masks",
        Comparison(
            [
                Arm("mlm", n, {"masks": m, **PUBLISHED}, f"mlm n={n} masks={m}")
                for m in (1, 2, 3)
                for n in (1, 2, 5, 10)
            ],
            [300],
            ["tfidf_default", "tfidf"],
            pool=600,
        ),
    ),
    "preservation": Experiment(
        "map",
        Comparison(
            [
                Arm("eda", 9, PUBLISHED, "eda_published"),
                Arm("eda", 9),
                Arm("mlm", 9, PUBLISHED, "mlm_published"),
                Arm("mlm", 9),
                Arm("guided", 9),
            ],
            [2_000],
            ["rnn"],
            seeds=1,
        ),
    ),
    "tagging": Experiment(
        "curve", Comparison([RECIPE, Arm("mention", 5)], [0.5], [TAGGER], seeds=3, reference_sizes=[1.0])
    ),
    "guided": Experiment("curve", Comparison([Arm("guided"), Arm(UNLABELLED)], reference_sizes=[1_000])),
}


def with_careful_defaults(comparison: Comparison) -> Comparison:
    """The same comparison with this project's guards in place of the published definitions."""
    arms = [replace(arm, options={**arm.options, "as_published": False}) for arm in comparison.arms]
    return replace(comparison, arms=arms)
