from augment.ui.answers import MEMORY_CHARACTERS, Memory, Request
from augment.ui.examples import EXAMPLES
from augment.ui.markup import Line


def test_a_memory_forgets_the_oldest_past_its_size():
    memory = Memory()
    for number in range(10):
        memory.remember(number, MEMORY_CHARACTERS // 3, lambda: "kept")
    assert [number for number in range(10) if memory.get(number)] == [7, 8, 9]
    assert memory.remember(9, 1, lambda: "computed again") == "kept"
    assert memory.remember("huge", 10 * MEMORY_CHARACTERS, lambda: "fits") == "fits"


def test_only_requests_with_nothing_typed_are_shared_between_visitors():
    example, own = Line(EXAMPLES["film_en"]), Line("My own words.")
    assert Request(example, "en", "eda").is_built_in
    assert not Request(own, "en", "eda").is_built_in
    assert not Request(example, "en", "eda", protect=("secret",)).is_built_in
    assert not Request(example, "en", "mention", mentions=(own,)).is_built_in


def test_a_model_that_is_not_offered_is_never_asked_for(tmp_path):
    assert Request(Line("Hello."), "en", "mlm", model=str(tmp_path)).model is None
