import pytest

from augment.data.catalogue import load
from augment.data.labelled import LabelledData
from augment.lab.splits import split_data


@pytest.fixture(scope="session")
def starter():
    return split_data(load("starter_en"))


@pytest.fixture
def labelled():
    """`labelled(good=30, bad=10)` is data whose texts give their label away."""

    def make(**counts):
        labels = [label for label, count in counts.items() for _ in range(count)]
        return LabelledData(
            "made up", [f"the {label} film number {row}" for row, label in enumerate(labels)], labels
        )

    return make
