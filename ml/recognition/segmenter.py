"""Runs the structure network on an image."""

from pathlib import Path
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file
from torch import nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

from ml.recognition.maps import Maps
from ml.recognition.network import StructureNetwork, best_device, fast_precision

SHIPPED_WEIGHTS = Path(__file__).parents[1] / "weights" / "structure.safetensors"


class Segmenter:
    def __init__(self, network: StructureNetwork, device: torch.device) -> None:
        self.device = device
        _fold_norms(network.eval())
        self.network = network.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]

    @classmethod
    def load(cls, weights: Path = SHIPPED_WEIGHTS) -> Self:
        network = StructureNetwork()
        network.load_state_dict(load_file(weights))
        return cls(network, best_device())

    @torch.inference_mode()
    def __call__(self, image: NDArray[np.uint8], turns: int = 0) -> Maps:
        """`image` is (H, W, 3) RGB, with sides that are multiples of 32. It is seen turned by so many quarters."""
        with fast_precision(self.device):
            outputs = self.network(torch.from_numpy(image).to(self.device).rot90(turns).contiguous()[None])
        structure, heat, types, zoom, symbols, boxes, leaves = (part[0].contiguous() for part in outputs)
        boxes = turned_boxes(boxes, turns)
        parts = structure.softmax(0), heat, types.softmax(0), zoom, symbols.softmax(0), boxes, leaves.softmax(0)
        return Maps(*(part.rot90(-turns, (1, 2)).contiguous().cpu().numpy() for part in parts))


def _fold_norms(network: nn.Module) -> None:
    """Once training is over, each batch norm is only a change to its convolution's weights."""
    for block in network.modules():
        if isinstance(block, nn.Sequential):
            convolution, *rest = block
            if isinstance(convolution, nn.Conv2d) and isinstance(rest[0], nn.BatchNorm2d):
                block[0], block[1] = fuse_conv_bn_eval(convolution, rest[0]), nn.Identity()


def turned_boxes(boxes: torch.Tensor, turns: int) -> torch.Tensor:
    """Turns the box maps' vectors clockwise; the elongation goes round twice as fast."""
    for _ in range(turns):
        x, y, size, stretch_x, stretch_y, facing_x, facing_y = boxes
        boxes = torch.stack([-y, x, size, -stretch_x, -stretch_y, -facing_y, facing_x])
    return boxes
