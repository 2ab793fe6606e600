"""The structure network: one small U-shaped backbone with a head for each job."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from ml.recognition.classes import BOX_MAPS, END_POINT_MAPS, LEAVES, ROOM_TYPES, SYMBOL_TYPES, Structure

# Channels at strides 2, 4, 8, 16 and 32, and the residual blocks at strides 4 to 32.
WIDTHS = (16, 48, 96, 128, 192)
DEPTHS = (1, 2, 2, 2)
DECODER_WIDTHS = (16, 32, 64, 128)
SYMBOL_WIDTH = 64
SYMBOL_MAPS = [1 + len(SYMBOL_TYPES), BOX_MAPS, len(LEAVES)]


class Outputs(NamedTuple):
    structure: Tensor  # (B, 7, H/2, W/2) logits
    end_points: Tensor  # (B, 2, H/2, W/2) heat
    room_types: Tensor  # (B, 16, H/8, W/8) logits
    zoom: Tensor  # (B, 1, H/16, W/16) log of metres per pixel over the working scale
    symbols: Tensor  # (B, 15, H/8, W/8) logits
    boxes: Tensor  # (B, 7, H/8, W/8)
    leaves: Tensor  # (B, 4, H/8, W/8) logits


def _convolution(inputs: int, outputs: int, size: int = 3, stride: int = 1, is_activated: bool = True) -> nn.Sequential:
    # Even kernels when striding keep every output centred on the pixels that it covers.
    layers = [nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False), nn.BatchNorm2d(outputs)]
    return nn.Sequential(*layers, *([nn.ReLU(inplace=True)] if is_activated else []))


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.first = _convolution(width, width)
        self.second = _convolution(width, width, is_activated=False)
        nn.init.constant_(self.second.get_parameter("1.weight"), 0.3)

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(features + self.second(self.first(features)))


class Merge(nn.Module):
    """Adds upsampled coarse features to finer ones."""

    def __init__(self, coarse: int, fine: int, width: int) -> None:
        super().__init__()
        self.coarse = _convolution(coarse, width, 1, is_activated=False)
        self.fine = nn.Identity() if fine == width else _convolution(fine, width, 1)
        self.mix = _convolution(width, width)

    def forward(self, coarse: Tensor, fine: Tensor) -> Tensor:
        mixed: Tensor = self.mix(functional.interpolate(self.coarse(coarse), scale_factor=2) + self.fine(fine))
        return mixed


class StructureNetwork(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = _convolution(3, WIDTHS[0], 6, 2)
        self.stages = nn.ModuleList(
            nn.Sequential(
                _convolution(inputs, width, 4 if inputs < 48 else 2, 2), *(Residual(width) for _ in range(depth))
            )
            for inputs, width, depth in zip(WIDTHS, WIDTHS[1:], DEPTHS, strict=False)
        )
        coarser = (*DECODER_WIDTHS[1:], WIDTHS[-1])
        self.merges = nn.ModuleList(Merge(*widths) for widths in zip(coarser, WIDTHS, DECODER_WIDTHS, strict=False))
        self.structure_head = nn.Conv2d(DECODER_WIDTHS[0], len(Structure) + END_POINT_MAPS, 1)
        self.type_head = nn.Conv2d(DECODER_WIDTHS[2], len(ROOM_TYPES), 1)
        self.zoom_head = nn.Conv2d(DECODER_WIDTHS[3], 1, 1)
        self.symbol_branch = nn.Sequential(
            _convolution(WIDTHS[2] + DECODER_WIDTHS[2], SYMBOL_WIDTH, 1), Residual(SYMBOL_WIDTH)
        )
        self.symbol_head = nn.Conv2d(SYMBOL_WIDTH, sum(SYMBOL_MAPS), 1)

    def forward(self, images: Tensor) -> Outputs:
        """`images` is (B, H, W, 3) uint8 RGB, with sides that are multiples of 32."""
        levels = [self.stem(1 - images.permute(0, 3, 1, 2) / 255)]
        for stage in self.stages:
            levels.append(stage(levels[-1]))
        shapes = levels[2]
        for level in reversed(range(len(self.merges))):
            levels[level] = self.merges[level](levels[level + 1], levels[level])
        structure, heat = self.structure_head(levels[0]).float().split([len(Structure), END_POINT_MAPS], dim=1)
        types, zoom = self.type_head(levels[2]).float(), self.zoom_head(levels[3]).float()
        symbols = self.symbol_head(self.symbol_branch(torch.cat([shapes, levels[2]], dim=1))).float()
        return Outputs(structure, (heat - 4).sigmoid(), types, zoom, *symbols.split(SYMBOL_MAPS, dim=1))


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def fast_precision(device: torch.device) -> torch.autocast:
    """bfloat16 where the hardware has it; emulated, it is slower than float32."""
    if device.type == "cuda":
        is_native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        is_native = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    return torch.autocast(device.type, torch.bfloat16, enabled=is_native)
