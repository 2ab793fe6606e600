"""The paper's type, box and mask losses, on queries that the Hungarian method has matched to the truth."""

import torch
from scipy.optimize import linear_sum_assignment
from torch import Tensor, nn
from torch.nn import functional

from ml.completion.attention import Things
from ml.completion.homes import CLASSES, ROOM_TYPES
from ml.completion.network import Prediction, Stage
from ml.training.completion.cases import JOBS, Targets

IMPORTANCE = {"presence": 2.0, "place": 2.0, "likelihood": 1.0, "box": 1.5, "mask": 1.0}
# The paper's weights are the inverse of each type's share. These are milder, since F1 is pooled over the types.
CLASS_WEIGHTS = {"closet": 0.8, "living_room": 1.5, "kitchen": 1.5, "corridor": 1.3, "washroom": 1.2, "other": 0.5}
JOB_WEIGHTS = {"direct": 1.0, "indirect": 1.0, "doors": 0.8, "all": 1.0}
# What a metre between a query's start and a target's door costs. A door's own room is always its match.
DISTANCE_COSTS = {"direct": 100.0, "indirect": 3.0, "doors": 3.0, "all": 0.0}
SIDE_WEIGHT = 0.5  # a box's sides are not independent evidence
UNMATCHABLE = 1e6


class CompletionLoss(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.class_weights: Tensor
        weights = torch.tensor([CLASS_WEIGHTS.get(name, 1.0) for name in CLASSES])
        self.register_buffer("class_weights", weights, persistent=False)

    def forward(self, stages: list[Stage], targets: Targets) -> tuple[Tensor, Tensor]:
        """The total, and its parts in the order of IMPORTANCE."""
        parts = torch.stack([JOB_WEIGHTS[stage.job] * self._stage(stage, targets) for stage in stages]).sum(dim=0)
        parts = parts / (5 * len(targets.jobs))
        return parts @ parts.new_tensor(list(IMPORTANCE.values())), parts.detach()

    def _stage(self, stage: Stage, targets: Targets) -> Tensor:
        is_wanted = (targets.jobs > 0) & ~targets.is_repeat if stage.job == "all" else targets.jobs == JOBS[stage.job]
        sample, query, target = _match(stage, targets, is_wanted)
        layers = Prediction(*map(torch.stack, zip(*stage.predictions, strict=True)))
        is_matched = torch.zeros_like(layers.presence)
        is_matched[:, sample, query] = 1
        presence = functional.binary_cross_entropy_with_logits(layers.presence, is_matched, reduction="none")
        found = Prediction(*(field[:, sample, query] for field in layers))
        classes, boxes, masks = (field[sample, target] for field in (targets.classes, targets.boxes, targets.masks))
        errors = (found.boxes - boxes[:, None]).abs()
        types = found.classes.gather(-1, classes[:, None, None].expand(*found.shares.shape, 1))[..., 0]
        sides = (errors / found.spreads + found.spreads.log()).sum(dim=-1)
        scores = found.shares + self.class_weights[classes, None] * types - SIDE_WEIGHT * sides
        is_room = classes < len(ROOM_TYPES)
        misses = errors.mean(dim=-1) + is_room[:, None] * (1 - _overlaps(found.boxes, boxes[:, None]))
        by_layer = [
            (presence * stage.queries.is_real).sum(dim=(1, 2)),
            -scores.logsumexp(dim=-1).sum(dim=-1),
            (scores.detach().softmax(dim=-1) * misses).sum(dim=(1, 2)),
            (_mask_loss(found.masks, masks) * is_room).sum(dim=-1),
        ]
        presence, *others = (0.6 * loss.mean() + 0.4 * loss[-1] for loss in by_layer)
        place = _place_loss(stage.places, targets, is_wanted) if stage.places else presence.new_zeros(())
        return torch.stack([presence, place, *others])


@torch.no_grad()
def _match(stage: Stage, targets: Targets, is_wanted: Tensor) -> Tensor:
    """(3, matches): the sample, query and target of each."""
    last = stage.predictions[-1]
    shares = last.shares.exp()[..., None]
    types = (shares * last.classes.exp()).sum(dim=2).gather(2, targets.classes[:, None].expand(-1, shares.shape[1], -1))
    errors = torch.cdist((shares * last.boxes).sum(dim=2), targets.boxes, p=1)
    costs = errors - 2 * types - 2 * last.presence.sigmoid()[..., None]
    costs += DISTANCE_COSTS[stage.job] * _distances(stage.queries, targets)
    costs = costs.masked_fill(~(stage.queries.is_real[..., None] & is_wanted[:, None]), UNMATCHABLE)
    matches = [
        (sample, query, target)
        for sample, table in enumerate(costs.double().cpu().numpy())
        for query, target in zip(*linear_sum_assignment(table), strict=True)
        if table[query, target] < UNMATCHABLE
    ]
    return targets.jobs.new_tensor(matches).reshape(-1, 3).T


def _distances(things: Things, targets: Targets) -> Tensor:
    return torch.cdist((things.boxes[..., :2] - things.boxes[..., 2:]) / 2, targets.entries, p=1)


def _place_loss(places: Things, targets: Targets, is_wanted: Tensor) -> Tensor:
    """Each target asks for the place nearest to its door."""
    nearest = _distances(places, targets).masked_fill(~places.is_real[..., None], UNMATCHABLE).argmin(dim=1)
    is_asked = torch.zeros_like(places.states).scatter_add(1, nearest, is_wanted.float()).clamp(max=1)
    return functional.binary_cross_entropy_with_logits(places.states, is_asked, reduction="sum") / 2


def _overlaps(first: Tensor, second: Tensor) -> Tensor:
    def area(boxes: Tensor) -> Tensor:
        return (boxes[..., 0] + boxes[..., 2]).clamp(min=0) * (boxes[..., 1] + boxes[..., 3]).clamp(min=0)

    shared = area(torch.minimum(first, second))
    return shared / (area(first) + area(second) - shared + 1e-3)


def _mask_loss(logits: Tensor, masks: Tensor) -> Tensor:
    """Dice and focal."""
    shares = logits.sigmoid()
    dice = 1 - (2 * (shares * masks).sum(dim=-1) + 1) / (shares.sum(dim=-1) + masks.sum(dim=-1) + 1)
    entropy = functional.binary_cross_entropy_with_logits(logits, masks.expand_as(logits), reduction="none")
    return dice + 2 * (entropy * (shares - masks).square()).mean(dim=-1)
