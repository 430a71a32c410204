import pytest

from augment.ui.answers import Request, score
from augment.ui.examples import EXAMPLES, tagged_lines
from augment.ui.markup import read_lines
from augment.ui.playground.snippet import python_for
from augment.ui.warmup import NotReadyError


def on_the_page(request):
    while True:
        try:
            return score(request)
        except NotReadyError as not_ready:
            not_ready.load.finished.wait()
            assert not not_ready.load.error


@pytest.mark.parametrize(
    ("example", "method", "options"),
    [
        ("reviews_en", "eda", {"alpha": 0.3, "seed": 7, "protect": ("camera",)}),
        ("dinner_ja", "delete", {"as_published": True}),
        ("film_en", "mlm", {"masks": 2}),
        ("film_en", "mlm", {"mask_spans": ((4, 9),)}),
        ("gap_en", "guided", {"label": "negative"}),
        ("film_en", "guided", {"label": "positive", "seed": 3}),
        ("entities_en", "mention", {"mentions": tuple(tagged_lines("en"))}),
    ],
)
def test_the_copied_python_makes_the_pages_candidates(example, method, options):
    requests = [Request(line, example[-2:], method, n=2, **options) for line in read_lines(EXAMPLES[example])]
    shown = [candidate for request in requests for candidate in on_the_page(request)]
    names = {}
    exec(python_for(requests, scored=True), names)
    assert shown
    assert [one.text for one in names["candidates"]] == [one.text for one in shown]
    for copied, original in zip(names["candidates"], shown, strict=True):
        assert copied.scores == pytest.approx(original.scores, rel=0.02)
