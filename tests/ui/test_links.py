import math
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from augment.ui.links import between, encode, flag, one_of, some_of, text_up_to

PARAMETERS = some.one_of(some.text(), some.from_regex(r"[-+0-9.,e_ naif]{0,8}", fullmatch=True))


@pytest.mark.parametrize(
    ("parse", "value"),
    [
        (flag, True),
        (flag, False),
        (one_of(["eda", "mlm"]), "mlm"),
        (one_of([0.05, 0.1]), 0.05),
        (some_of([100, 300, 1000]), [1000, 100]),
        (some_of(["eda"]), []),
        (between(1, 20), 20),
        (between(0.0, 1.0), 0.35),
    ],
)
def test_a_value_comes_back_from_its_parameter(parse, value):
    parsed = parse(encode(value))
    assert parsed == value and type(parsed) is type(value)


@pytest.mark.parametrize("parameter", ["", "nan", "inf", "-1", "21", "1.5", "1e1", "9" * 5000, "0x10"])
def test_a_count_outside_its_range_is_refused(parameter):
    with pytest.raises(ValueError):
        between(1, 20)(parameter)


@pytest.mark.parametrize("parameter", ["a\0b", "\ud800", "x" * 11])
def test_text_that_cannot_be_shown_is_refused(parameter):
    with pytest.raises(ValueError):
        text_up_to(10)(parameter)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(PARAMETERS)
def test_any_parameter_gives_an_allowed_value_or_is_refused(parameter):
    with suppress(ValueError):
        assert between(1, 20)(parameter) in range(1, 21)
    with suppress(ValueError):
        share = between(0.0, 1.0)(parameter)
        assert math.isfinite(share) and 0 <= share <= 1
    with suppress(ValueError):
        chosen = some_of([1, 2])(parameter)
        assert set(chosen) <= {1, 2} and len(set(chosen)) == len(chosen)
