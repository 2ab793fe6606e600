"""A GPU takes crops far faster than processors can make them. So it keeps them, and sees each in several guises."""

import torch
from torch import Tensor
from torch.nn import functional

from ml.recognition.classes import SYMBOL_STRIDE
from ml.recognition.segmenter import turned_boxes

Batch = dict[str, Tensor]

# Kept crops are this much larger than those that are seen, so that each view can lie differently on the network's grid.
MARGIN = 32
STEPS_KEPT = 2000
GAMMA_SPREAD, MOST_NOISE = 0.15, 10.0
SHARPENING = (-1.0, 0.7)  # -1 blurs fully
CHANGED_SHARE = 0.3


class Reservoir:
    def __init__(self, batch_size: int, seed: int) -> None:
        self.batch_size = batch_size
        self.random = torch.Generator().manual_seed(seed)
        self._kept: Batch = {}
        self._added = 0

    def exchange(self, new: Batch) -> Batch:
        """Keeps these crops in place of the oldest, and gives a batch from all that it has."""
        count = len(new["image"])
        capacity = STEPS_KEPT * count
        self._kept = self._kept or {name: part.new_empty(capacity, *part.shape[1:]) for name, part in new.items()}
        start, self._added = self._added % capacity, self._added + count
        for name, part in new.items():
            self._kept[name][start : start + count] = part
        rows = torch.randint(min(self._added, capacity), [self.batch_size], generator=self.random)
        rows = rows.to(new["image"].device)
        turns = int(torch.randint(4, [], generator=self.random))
        top, left = (SYMBOL_STRIDE * torch.randint(MARGIN // SYMBOL_STRIDE + 1, [2], generator=self.random)).tolist()
        batch = viewed({name: part[rows] for name, part in self._kept.items()}, turns, top, left)
        return batch | {"image": _worn(batch["image"])}


def viewed(batch: Batch, turns: int, top: int, left: int) -> Batch:
    """Without the margin, and turned anticlockwise by so many quarters."""
    side = batch["image"].shape[1]

    def cut(maps: Tensor) -> Tensor:
        stride = side // maps.shape[-1]
        rows, columns = (slice(start // stride, (start + side - MARGIN) // stride) for start in (top, left))
        return maps[..., rows, columns].rot90(turns, (-2, -1))

    view = {name: cut(part) if part.ndim > 1 else part for name, part in batch.items() if name != "image"}
    view["boxes"] = turned_boxes(view["boxes"].movedim(1, 0), -turns % 4).movedim(0, 1)
    return view | {"image": cut(batch["image"].movedim(3, 1)).movedim(1, 3).contiguous()}


def _worn(images: Tensor) -> Tensor:
    """(B, H, W, 3) uint8 in and out. Each gets its own tone, and some their own sharpness and noise."""

    def each(low: float, high: float) -> Tensor:
        amounts, chances = torch.rand(2, len(images), 1, 1, 1, device=images.device).unbind()
        return amounts.mul(high - low).add(low).mul(chances < CHANGED_SHARE)

    pixels = images.movedim(3, 1).float()
    pixels += each(*SHARPENING) * (pixels - functional.avg_pool2d(pixels, 3, 1, 1, count_include_pad=False))
    gammas = (GAMMA_SPREAD * torch.randn(len(images), 1, 1, 1, device=images.device)).exp()
    pixels = pixels.clamp(0, 255).div(255).pow(gammas).mul(255)
    pixels += each(0, MOST_NOISE) * torch.randn_like(pixels[:, :1])
    return pixels.round().clamp(0, 255).byte().movedim(1, 3).contiguous()
