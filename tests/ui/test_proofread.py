from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as some

from augment.text.candidate import Edit, Entity, apply_edits
from augment.ui.proofread import marked_text

TEXT = some.text("ab <>&\"'\n😀", max_size=5)


def text_without(tag, marked):
    root = ElementTree.fromstring(f"<p>{marked}</p>")
    assert {element.tag for element in root.iter()} <= {"p", "del", "ins"}
    for element in root.iter(tag):
        element.text = ""
    return "".join(root.itertext())


@settings(derandomize=True, max_examples=200, deadline=None)
@given(some.lists(some.tuples(TEXT, TEXT, TEXT), max_size=4))
def test_the_line_reads_as_the_source_and_as_the_candidate(pieces):
    source, edits = "", []
    for kept, removed, replacement in pieces:
        edits.append(Edit(len(source + kept), len(source + kept + removed), replacement, "synonym"))
        source += kept + removed
    marked = marked_text(source, edits)
    assert text_without("ins", marked) == source
    assert text_without("del", marked) == apply_edits(source, edits)


def test_a_replaced_entity_keeps_its_tag_and_an_insertion_stays_outside():
    edits = [Edit(3, 3, "old ", "insert"), Edit(3, 8, "Paris", "mention")]
    assert marked_text("in Kyoto", edits, [Entity(3, 8, "<Place>")]) == (
        'in <ins>old </ins><span class="entity"><del>Kyoto</del><ins>Paris</ins>'
        "<small>&lt;Place&gt;</small></span>"
    )
