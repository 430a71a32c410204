from dataclasses import dataclass

FORMAT_NAMES = {
    "csv": "CSV",
    "tsv": "TSV",
    "xlsx": "Excel",
    "jsonl": "JSON Lines",
    "conll": "CoNLL",
    "lines": "TXT",
}
INPUT_FORMATS = tuple(FORMAT_NAMES)
ENCODINGS = ("utf_8", "utf_16", "cp932", "euc_jp", "cp1252")
"""Those that are told apart unasked. Any that Python knows can be named."""


def encoding_name(encoding: str | None) -> str:
    return (encoding or "").upper().replace("_", "-")


@dataclass(frozen=True)
class ReadOptions:
    """What the user says about a file. Whatever is left as None is worked out from the file."""

    text_column: str | None = None
    label_column: str | None = None
    entity_column: str | None = None
    format: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    header: bool | None = None
    quotes: bool | None = None
    """Whether a quote at the start of a cell wraps the cell, as spreadsheets write it, or is text."""

    @property
    def column_names(self) -> list[str]:
        """The columns chosen by name, not by position: the header must hold them."""
        return [column for column in (self.text_column, self.label_column) if column and not column.isdigit()]
