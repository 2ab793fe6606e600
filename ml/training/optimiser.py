"""Muon for the hidden layers and AdamW for the rest, on a warm-up, hold and decay schedule."""

import math
from typing import Any

import torch
from torch import Tensor, nn

from ml.recognition.network import fast_precision

MOMENTUM = 0.9
WARM_UP_STEPS = 100
DECAY_SHARE = 0.4
LONGEST_GRADIENT = 10.0
# The quintic of Jordan et al. (2024), whose iterates push every singular value towards 1.
QUINTIC, ITERATIONS = (3.4445, -4.775, 2.0315), 5
ADAM_SIZE = 0.2  # the usual root mean square of an AdamW update, so that both can share one rate


def rate_share(step: int, steps: int) -> float:
    """Constant until the last stretch, so that a run can be resumed with more steps."""
    return min((step + 1) / WARM_UP_STEPS, 1, 0.01 + (steps - step) / (DECAY_SHARE * steps))


class Optimiser:
    """torch's own Muon always works in bfloat16, which takes longer than the rest of a step on a CPU that lacks it."""

    def __init__(self, modules: nn.Module, weight_decay: float) -> None:
        self.weight_decay = weight_decay
        named = dict(modules.named_parameters())
        is_hidden = {name: p.ndim > 1 and "head" not in name and "stem" not in name for name, p in named.items()}
        self.modules = modules
        self.kernels = [parameter for name, parameter in named.items() if is_hidden[name]]
        self.momenta = [torch.zeros_like(kernel) for kernel in self.kernels]
        self.adam = torch.optim.AdamW(
            [p for name, p in named.items() if not is_hidden[name]], weight_decay=0, fused=True
        )

    @torch.no_grad()
    def step(self, rate: float) -> None:
        nn.utils.clip_grad_norm_(self.modules.parameters(), LONGEST_GRADIENT)
        for kernel, momentum in zip(self.kernels, self.momenta, strict=True):
            assert kernel.grad is not None
            momentum.lerp_(kernel.grad, 1 - MOMENTUM)
            with fast_precision(kernel.device):
                update = _orthogonalised(kernel.grad.lerp(momentum, MOMENTUM).flatten(1))
            size = ADAM_SIZE * math.sqrt(max(update.shape))
            kernel.mul_(1 - rate * self.weight_decay).sub_(update.view(kernel.shape), alpha=rate * size)
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()
        self.modules.zero_grad()

    def state_dict(self) -> dict[str, Any]:
        return {"momenta": self.momenta, "adam": self.adam.state_dict()}

    def load_state_dict(self, state: dict[str, Any]) -> None:
        self.momenta = state["momenta"]
        self.adam.load_state_dict(state["adam"])


def _orthogonalised(matrix: Tensor) -> Tensor:
    if len(matrix) > matrix.shape[1]:
        return _orthogonalised(matrix.T).T.contiguous()
    linear, cubic, quintic = QUINTIC
    matrix = matrix / (matrix.square().sum().sqrt() + 1e-7)
    for _ in range(ITERATIONS):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=cubic, alpha=quintic), matrix, beta=linear)
    return matrix
