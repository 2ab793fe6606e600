import hashlib
from pathlib import Path

import torch

from ml.recognition.network import best_device


def model_version(*weights: Path) -> str:
    """The start of the SHA-256 of the files, one after another, so `cat FILES | sha256sum` tells which they were."""
    return hashlib.sha256(b"".join(map(Path.read_bytes, weights))).hexdigest()[:12]


def device_name() -> str:
    device = best_device()
    return f"cuda ({torch.cuda.get_device_name(device)})" if device.type == "cuda" else device.type
