"""XLM-R's tokenizer, which the sentence encoder has too, read straight from its SentencePiece file.

It has the interface of the one in transformers, in a seventh of the memory. Their pieces differ only
rarely, as in half-width kana with voicing marks.
"""

from collections.abc import Sequence
from pathlib import Path

from sentencepiece import SentencePieceProcessor

FILE = "sentencepiece.bpe.model"


class XlmTokenizer:
    # The network puts these first and the mask last, and numbers the rest one higher than SentencePiece.
    cls_token_id, pad_token_id, sep_token_id, unk_token_id = range(4)

    def __init__(self, folder: Path) -> None:
        self._processor = SentencePieceProcessor(model_file=str(folder / FILE))
        self.mask_token_id = len(self._processor) + 1
        self.all_special_ids = [*range(4), self.mask_token_id]

    def __len__(self) -> int:
        return self.mask_token_id + 1

    def _renumbered(self, pieces: Sequence[int]) -> list[int]:
        return [piece + 1 if piece else self.unk_token_id for piece in pieces]

    def __call__(self, texts: Sequence[str], add_special_tokens: bool = False) -> dict[str, list[list[int]]]:
        return {"input_ids": [self._renumbered(self._processor.encode(text)) for text in texts]}

    def convert_ids_to_tokens(self, piece: int) -> str:
        return self._processor.id_to_piece(piece - 1)

    def convert_tokens_to_ids(self, tokens: Sequence[str]) -> list[int]:
        return self._renumbered(self._processor.piece_to_id([*tokens]))

    def convert_tokens_to_string(self, tokens: Sequence[str]) -> str:
        return "".join(tokens).replace("▁", " ")
