"""The losses of Lv et al. (2021), and those of the extra heads, summed under learnt uncertainty weights."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from ml.recognition.classes import OPENINGS, STRUCTURE_STRIDE, ZOOM_STRIDE, Structure
from ml.recognition.network import Outputs
from ml.training.crops import NO_TYPE

# Uncertainty weighting evens out the losses' sizes; these say how much each then matters.
IMPORTANCE = {
    "cross_entropy": 1.0, "affinity": 0.2, "heat_map": 0.15, "room_type": 0.4, "zoom": 0.15, "symbol": 0.5, "box": 0.25,
    "leaf": 0.06,
}  # fmt: skip
USUAL_SIZES = (0.15, 0.1, 0.001, 1.0, 0.08, 0.2, 0.2, 0.5)
# A cell of a symbol counts this much over the symbol's size in metres, so that a toilet matters nearly as a bed does.
SYMBOL_WEIGHT = 3.0
CLASS_WEIGHTS = (0.8, 1.0, 1.6, 3.0, 2.2, 2.2, 3.0)
AFFINITY_MARGIN = 3.0
AFFINITY_REACH = 2
TINY = 1e-5


class RecognitionLoss(nn.Module):
    importance: Tensor
    class_weights: Tensor

    def __init__(self, without: Sequence[str] = ()) -> None:
        super().__init__()
        importance = [value * (name not in without) for name, value in IMPORTANCE.items()]
        self.log_variances = nn.Parameter(torch.tensor(USUAL_SIZES).log())
        self.register_buffer("importance", torch.tensor(importance), persistent=False)
        self.register_buffer("class_weights", torch.tensor(CLASS_WEIGHTS).view(1, -1, 1, 1), persistent=False)

    def forward(self, outputs: Outputs, batch: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
        """The total, and each loss in the order of IMPORTANCE."""
        shares, is_whole = batch["structure"] / 255, batch["is_whole"]
        log_odds = outputs.structure.log_softmax(dim=1)
        odds = log_odds.exp()
        every_class = -(self.class_weights * shares * log_odds).sum(dim=1).mean(dim=(1, 2))
        wall, wall_share = odds[:, Structure.WALL], shares[:, Structure.WALL]
        walled = wall + odds[:, list(OPENINGS)].sum(dim=1) * batch["hides_openings"].view(-1, 1, 1)
        wall_odds = wall_share * (walled + TINY).log() + (1 - wall_share) * (1 - wall + TINY).log()
        wall_or_not = -wall_odds.mean(dim=(1, 2)) * batch["has_walls"]

        symbols, boxes = batch["symbols"], batch["boxes"]
        in_symbol = ((symbols > 0) & (symbols != NO_TYPE)) * SYMBOL_WEIGHT * (-boxes[:, 2]).exp()
        near_walls = functional.avg_pool2d(shares[:, Structure.WALL :].sum(dim=1), ZOOM_STRIDE // STRUCTURE_STRIDE)
        zoom_errors = (outputs.zoom[:, 0] - batch["zoom"].view(-1, 1, 1)).abs()
        losses = torch.stack([
            torch.where(is_whole, every_class, wall_or_not).mean(),
            (affinity_field(odds, log_odds, shares) * is_whole).mean(),
            ((outputs.end_points - batch["end_points"]).square().mean(dim=(1, 2, 3)) * is_whole).mean(),
            _class_error(outputs.room_types, batch["room_types"]),
            _weighted_mean(zoom_errors, near_walls * batch["has_scale"].view(-1, 1, 1)),
            _class_error(outputs.symbols, symbols, in_symbol.clamp(min=1)),
            _weighted_mean((outputs.boxes - boxes).abs().mean(dim=1), in_symbol),
            _class_error(outputs.leaves, batch["leaves"]),
        ])  # fmt: skip
        total = (self.importance * (losses * (-self.log_variances).exp() + self.log_variances)).sum()
        return total, losses.detach()


def affinity_field(odds: Tensor, log_odds: Tensor, shares: Tensor) -> Tensor:
    """Neighbours of one class should agree, and neighbours of two should differ by a margin. (B, C, H, W) to (B,)."""
    total = torch.zeros(len(odds), device=odds.device)
    for axis in (2, 3):
        length = odds.shape[axis] - AFFINITY_REACH
        here, there = (
            [m.narrow(axis, start, length) for m in (odds, log_odds, shares)] for start in (0, AFFINITY_REACH)
        )
        divergence = ((here[0] - there[0]) * (here[1] - there[1])).sum(dim=1) / 2
        overlap = (here[2] * there[2]).sum(dim=1)
        # Pixels that an edge runs through belong to neither kind of pair.
        grouping, separating = divergence * (overlap > 0.95), (AFFINITY_MARGIN - divergence).relu() * (overlap < 0.05)
        total = total + (grouping + separating).mean(dim=(1, 2))
    return total


def _class_error(logits: Tensor, labels: Tensor, weights: Tensor | float = 1) -> Tensor:
    errors = functional.cross_entropy(logits, labels.long(), ignore_index=NO_TYPE, reduction="none")
    return _weighted_mean(errors, (labels != NO_TYPE) * weights)


def _weighted_mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / (weights.sum() + TINY)
