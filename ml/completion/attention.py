"""Attention between boxes. Position enters only as where one box lies in the frame of another."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

WIDTH, PAIR_WIDTH, HEADS = 128, 32, 4
DROPOUT = 0.1
SIGHT_METRES = (0.3, 0.9, 1.8)
FARTHEST_METRES = 6.0
SHAPE_SIZE = 8
SIGHT_SIZE = 6 * len(SIGHT_METRES)


class Things(NamedTuple):
    """Tokens with a place. Each field is (batch, things, ...)."""

    states: Tensor
    boxes: Tensor
    directions: Tensor
    is_real: Tensor

    def join(self, other: "Things") -> "Things":
        return Things(*(torch.cat(pair, dim=1) for pair in zip(self, other, strict=True)))

    def pick(self, indices: Tensor) -> "Things":
        return Things(*(rows(field, indices) for field in self))


def rows(values: Tensor, indices: Tensor) -> Tensor:
    """`values[b, indices[b, n]]` for each b and n."""
    return values[torch.arange(len(values), device=values.device)[:, None], indices]


def in_frame(boxes: Tensor, directions: Tensor) -> Tensor:
    """Rolls boxes (..., 4) so that they read (forward, right, back, left). Negated directions roll them back."""
    sides = (directions[..., None] + torch.arange(4, device=boxes.device)) % 4
    return boxes.gather(-1, sides.expand(boxes.shape))


def shape_features(boxes: Tensor, directions: Tensor) -> Tensor:
    local = in_frame(boxes, directions)
    size = (local[..., :2] + local[..., 2:]).clamp(min=0)
    return torch.cat([(size + 0.3).log(), size / 3, (2 * size - 2).tanh(), (size - 2).tanh()], dim=-1)


def sight_features(queries: Things, walls: Things) -> Tensor:
    """How far one sees to the right and left of points ahead of each query: to a wall, and to the outermost wall."""
    local = in_frame(queries.boxes, queries.directions)
    centre = (local - local.roll(2, -1)) / 2
    all_walls = walls.boxes[:, None].expand(-1, local.shape[1], -1, -1)
    front, right, back, left = (in_frame(all_walls, queries.directions[..., None]) - centre[:, :, None]).unbind(-1)
    ahead = local.new_tensor(SIGHT_METRES)[:, None, None, None]
    is_level = (front > ahead) & (-back < ahead) & walls.is_real[:, None]
    seen = [
        torch.where(is_level & (gap > 0), gap, FARTHEST_METRES).amin(dim=-1).clamp(max=FARTHEST_METRES)
        for gap in (-left, -right)
    ]
    outermost = [
        torch.where(walls.is_real[:, None], side, -FARTHEST_METRES).amax(dim=-1) for side in (front, right, left)
    ]
    distances = torch.cat([*seen, torch.stack(outermost)]).movedim(0, -1)
    return torch.cat([distances.tanh(), (distances / 3).tanh()], dim=-1)


class PairEncoding(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Linear(33, PAIR_WIDTH)
        self.out = nn.Linear(PAIR_WIDTH, PAIR_WIDTH)

    def forward(self, queries: Things, keys: Things, is_linked: Tensor | None = None) -> Tensor:
        """(batch, queries, keys, PAIR_WIDTH)"""
        mine = in_frame(queries.boxes, queries.directions)[:, :, None]
        turned = torch.stack([keys.boxes.roll(-turns, -1) for turns in range(4)], dim=1)
        theirs = rows(turned, queries.directions)
        gaps = -theirs.roll(2, -1) - mine
        offsets = torch.cat([theirs - mine, gaps], dim=-1)
        turns = (keys.directions[:, None] - queries.directions[..., None]) % 4
        apart = gaps.amax(dim=-1, keepdim=True)
        features = [
            (5 * offsets).tanh(),
            offsets.tanh(),
            (offsets / 4).clamp(-2, 2),
            torch.eye(4, device=turns.device)[turns],
            (apart * apart.new_tensor([8, 2, 0.5])).tanh(),
            (4 * gaps.clamp(min=0).sum(dim=-1, keepdim=True)).tanh(),
            torch.zeros_like(apart) if is_linked is None else is_linked[..., None].to(apart.dtype),
        ]
        encoded: Tensor = self.out(self.stem(torch.cat(features, dim=-1)).relu()).relu()
        return encoded


class Layer(nn.Module):
    """A transformer layer whose keys and values are both extended by the pair's encoding."""

    def __init__(self) -> None:
        super().__init__()
        self.norm, self.feed_norm = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.query = nn.Linear(WIDTH, WIDTH + HEADS * PAIR_WIDTH)
        self.key_value = nn.Linear(WIDTH, 2 * WIDTH)
        self.out = nn.Linear(WIDTH + HEADS * PAIR_WIDTH, WIDTH)
        self.feed = nn.Sequential(nn.Linear(WIDTH, 2 * WIDTH), nn.GELU(), nn.Linear(2 * WIDTH, WIDTH))

    def forward(self, states: Tensor, keys: Things, pairs: Tensor) -> Tensor:
        query, pair_query = self.query(self.norm(states)).split([WIDTH, HEADS * PAIR_WIDTH], dim=-1)
        key, value = self.key_value(self.norm(keys.states)).unflatten(-1, (2, HEADS, -1)).permute(2, 0, 3, 1, 4)
        by_state = query.unflatten(-1, (HEADS, -1)).transpose(1, 2) @ key.mT
        by_place = pair_query.unflatten(-1, (HEADS, -1)) @ pairs.mT
        scores = (by_state.transpose(1, 2) + by_place) * (WIDTH / HEADS) ** -0.5
        weights = scores.masked_fill(~keys.is_real[:, None, None], -1e4).softmax(dim=-1)
        gathered = [(weights.transpose(1, 2) @ value).transpose(1, 2).flatten(2), (weights @ pairs).flatten(2)]
        states = states + self._thinned(self.out(torch.cat(gathered, dim=-1)))
        return states + self._thinned(self.feed(self.feed_norm(states)))

    def _thinned(self, update: Tensor) -> Tensor:
        # Whole updates are dropped: drawing a number for each feature takes a fifth of a training step on a CPU.
        return update * functional.dropout(update.new_ones(*update.shape[:2], 1), DROPOUT, self.training)
