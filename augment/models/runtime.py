"""Runs a transformer quickly: the right device, precision and kernels, and batches of like length."""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import torch
import transformers

from augment.models import onednn, xlm_tokenizer
from augment.progress import Progress

# Large enough to keep the processor's matrix units full, and small enough that others soon get a turn.
_CPU_BATCH_PIECES = {torch.float32: 640, torch.bfloat16: 1024}
_GPU_BATCH_PIECES = 16_384


@cache
def device() -> torch.device:
    return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")


@cache
def _precision() -> torch.dtype:
    """bfloat16 is several times quicker on a processor that has it, and far slower on one that does not."""
    abilities = torch.cpu.get_capabilities()
    native = abilities.get("avx512_bf16") or abilities.get("amx_bf16")
    allowed = device().type == "cpu" and not os.environ.get("AUGMENT_FLOAT32")
    return torch.bfloat16 if native and allowed else torch.float32


def open_network(auto_class: Any, folder: Path) -> tuple[Any, set[str]]:
    """The frozen network, and the names of the weights that its checkpoint lacked."""
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    network, report = auto_class.from_pretrained(
        folder, dtype=_precision(), local_files_only=True, trust_remote_code=False, output_loading_info=True
    )
    network.to(device()).eval().requires_grad_(False)
    if device().type == "cpu" and onednn.is_available():
        onednn.adopt(network, _CPU_BATCH_PIECES[network.dtype])
    return network, set(report["missing_keys"])


def open_tokenizer(name: str, folder: Path, config: Any) -> Any:
    if config.model_type == "xlm-roberta" and (folder / xlm_tokenizer.FILE).exists():
        small = xlm_tokenizer.XlmTokenizer(folder)
        if len(small) == config.vocab_size:  # else tokens were added, which that file does not know
            return small
    # That model was trained with IPAdic, but its settings do not say so, and would get UniDic.
    needs_ipadic = "bert-base-japanese-whole-word-masking" in name
    options = {"mecab_kwargs": {"mecab_dic": "ipadic"}} if needs_ipadic else {}
    # A mask token inside a user's text must stay text.
    return transformers.AutoTokenizer.from_pretrained(
        folder, local_files_only=True, trust_remote_code=False, split_special_tokens=True, **options
    )


def batches(lengths: Sequence[int], progress: Progress) -> Iterator[list[int]]:
    """Row numbers, grouped by like length. Progress is reported between batches."""
    budget = _CPU_BATCH_PIECES[_precision()] if device().type == "cpu" else _GPU_BATCH_PIECES
    order = sorted(range(len(lengths)), key=lambda row: -lengths[row])
    total, done, start = sum(lengths), 0, 0
    while start < len(order):
        batch = order[start : start + max(1, budget // lengths[order[start]])]
        yield batch
        start += len(batch)
        done += sum(lengths[row] for row in batch)
        progress(done / total)


def padded(rows: Sequence[Sequence[int]], padding: int) -> dict[str, torch.Tensor]:
    width = max(map(len, rows))
    ids = torch.tensor([[*row, *[padding] * (width - len(row))] for row in rows], device=device())
    lengths = torch.tensor([len(row) for row in rows], device=device())
    return {
        "input_ids": ids,
        "attention_mask": (torch.arange(width, device=device()) < lengths[:, None]).long(),
    }
