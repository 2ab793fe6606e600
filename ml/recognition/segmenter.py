"""Runs the structure network on an image."""

from pathlib import Path
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray
from safetensors.torch import load_file

from ml.recognition.maps import Maps
from ml.recognition.network import StructureNetwork, best_device, fast_precision

SHIPPED_WEIGHTS = Path(__file__).parents[1] / "weights" / "structure.safetensors"


class Segmenter:
    def __init__(self, network: StructureNetwork, device: torch.device) -> None:
        self.device = device
        self.network = network.eval().to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]

    @classmethod
    def load(cls, weights: Path = SHIPPED_WEIGHTS) -> Self:
        network = StructureNetwork()
        network.load_state_dict(load_file(weights))
        return cls(network, best_device())

    @torch.inference_mode()
    def __call__(self, image: NDArray[np.uint8], views: int = 1) -> Maps:
        """`image` is (H, W, 3) RGB, with sides that are multiples of 32. Each view is a further quarter turn."""
        pixels = torch.from_numpy(image).to(self.device)
        answers = []
        for turns in range(views):
            with fast_precision(self.device):
                structure, heat, types, zoom = self.network(pixels.rot90(turns).contiguous()[None])
            answers.append(
                [part[0].rot90(-turns, (1, 2)) for part in (structure.softmax(1), heat, types.softmax(1), zoom)]
            )
        return Maps(
            *(torch.stack(parts).mean(dim=0).contiguous().cpu().numpy() for parts in zip(*answers, strict=True))
        )
