"""New rows from unlabelled text, labelled by a teacher that learnt from the labelled rows."""

from collections.abc import Iterator

from augment.data.dataset import Dataset
from augment.data.new_rows import NewRow, check_lengths
from augment.data.provenance import TEACHER
from augment.errors import AugmentError
from augment.progress import Progress, part_of, silent

CONFIDENCE = "confidence"
_BATCH_ROWS = 256


def check_unlabelled(dataset: Dataset, unlabelled: Dataset) -> None:
    dataset.require_labels()
    if dataset.entities is not None:
        raise AugmentError("file.unlabelled_with_entities")
    check_lengths(unlabelled)


def teacher_rows(
    dataset: Dataset, unlabelled: Dataset, min_confidence: float = 0.0, progress: Progress = silent
) -> Iterator[NewRow]:
    """One row for each distinct text that `dataset` does not already have."""
    from augment.methods.teacher import Labeller

    known = dataset.labelled()
    seen = {"", *(dataset.texts[row].strip() for row in dataset.labelled_rows)}
    rows = []
    for row, text in enumerate(unlabelled.texts):
        if text.strip() not in seen:
            seen.add(text.strip())
            rows.append(row)
    fitting = len(known.texts) / (len(known.texts) + len(rows))
    teacher = Labeller(known.texts, known.labels, progress=part_of(progress, 0, fitting))
    labelling = part_of(progress, fitting, 1)
    for start in range(0, len(rows), _BATCH_ROWS):
        batch = rows[start : start + _BATCH_ROWS]
        texts = [unlabelled.texts[row] for row in batch]
        guesses = teacher.label(
            texts, part_of(labelling, start / len(rows), (start + len(batch)) / len(rows))
        )
        for row, text, (label, confidence) in zip(batch, texts, guesses, strict=True):
            if confidence >= min_confidence:
                yield NewRow(row, TEACHER, text, {CONFIDENCE: float(confidence)}, label=str(label))
