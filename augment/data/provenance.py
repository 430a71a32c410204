"""The columns that say where each row of an augmented file came from."""

from collections.abc import Collection, Sequence

SOURCE_ROW = "source_row"
METHOD = "method"
UNLABELLED_ROW = "unlabelled_row"
SCORE_PREFIX = "score_"
INPUT_PREFIX = "input_"

ORIGINAL = "original"
TEACHER = "teacher"
CORRECTED = "+corrected"


def make_room(columns: Sequence[str], added: Collection[str]) -> tuple[str, ...]:
    """The input's column names, with a prefix on those that an added column would overwrite."""
    renamed: set[str] = set()
    for name in added:
        while name in columns:
            renamed.add(name)
            name = INPUT_PREFIX + name
    return tuple(INPUT_PREFIX + name if name in renamed else name for name in columns)


def generations(columns: Collection[str]) -> list[tuple[str, str]]:
    """The source and method columns of each time that the file was augmented, latest first."""
    found = []
    source, method = SOURCE_ROW, METHOD
    while source in columns and method in columns:
        found.append((source, method))
        source, method = INPUT_PREFIX + source, INPUT_PREFIX + method
    return found
