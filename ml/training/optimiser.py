"""Muon for the hidden convolutions and AdamW for the rest, on a warm-up, hold and decay schedule."""

from typing import Any

import torch
from torch import nn

PEAK_RATE = 0.004
WEIGHT_DECAY = 0.05
WARM_UP_STEPS = 100
DECAY_SHARE = 0.4
LONGEST_GRADIENT = 10.0


def learning_rate(step: int, steps: int) -> float:
    """Constant until the last stretch, so that a run can be resumed with more steps."""
    return PEAK_RATE * min((step + 1) / WARM_UP_STEPS, 1, 0.01 + (steps - step) / (DECAY_SHARE * steps))


class Optimiser:
    def __init__(self, modules: nn.Module) -> None:
        """`modules` must be channels-last, which lets each kernel be viewed as the matrix that Muon needs."""
        named = dict(modules.named_parameters())
        is_hidden = {name: p.ndim == 4 and "head" not in name and "stem" not in name for name, p in named.items()}
        self.modules = modules
        self.kernels = [parameter for name, parameter in named.items() if is_hidden[name]]
        self.matrices = [kernel.detach().permute(0, 2, 3, 1).view(len(kernel), -1) for kernel in self.kernels]
        self.parts: list[torch.optim.Optimizer] = [
            torch.optim.Muon(self.matrices, weight_decay=WEIGHT_DECAY, momentum=0.9, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW([p for name, p in named.items() if not is_hidden[name]], weight_decay=0, fused=True),
        ]

    def step(self, rate: float) -> None:
        nn.utils.clip_grad_norm_(self.modules.parameters(), LONGEST_GRADIENT)
        for kernel, matrix in zip(self.kernels, self.matrices, strict=True):
            assert kernel.grad is not None
            matrix.grad = kernel.grad.permute(0, 2, 3, 1).reshape(matrix.shape)
        for part in self.parts:
            part.param_groups[0]["lr"] = rate
            part.step()
        self.modules.zero_grad()

    def state_dict(self) -> dict[str, Any]:
        return {"parts": [part.state_dict() for part in self.parts]}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        for part, saved in zip(self.parts, state["parts"], strict=True):
            part.load_state_dict(saved)
