"""Hands a network's matrix products to oneDNN.

The default, MKL, is slow on few rows against a wide layer, and on AMD processors at large.
"""

from typing import Any

import torch
from torch.nn import functional

from augment.models.unpadded import is_bert_like


class _Linear(torch.nn.Module):
    def __init__(self, source: torch.nn.Linear) -> None:
        super().__init__()
        self.weight, self.bias = source.weight, source.bias
        self.then_gelu = False

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        if inputs.requires_grad or self.weight.requires_grad:
            outputs = functional.linear(inputs, self.weight, self.bias)
            return functional.gelu(outputs) if self.then_gelu else outputs
        activation, approximation = ("gelu", "none") if self.then_gelu else ("none", "")
        return torch.ops.mkldnn._linear_pointwise(
            inputs, self.weight, self.bias, activation, [], approximation
        )


def is_available() -> bool:
    return torch.backends.mkldnn.is_available() and bool(torch.cpu.get_capabilities().get("avx2"))


def adopt(network: Any, usual_rows: int) -> None:
    for name, module in list(network.named_modules()):
        if type(module) is torch.nn.Linear:
            network.set_submodule(name, _Linear(module))
    if not is_bert_like(network):
        return
    for layer in network.base_model.encoder.layer:
        if network.config.hidden_act == "gelu":
            layer.intermediate.dense.then_gelu = True
            layer.intermediate.intermediate_act_fn = torch.nn.Identity()
        # In oneDNN's own layout, weights are not rearranged at every call, which halves the time of one text.
        for module in layer.modules():
            if isinstance(module, _Linear):
                arranged = torch.ops.mkldnn._reorder_linear_weight(module.weight, usual_rows)
                module.weight = torch.nn.Parameter(arranged, requires_grad=False)
