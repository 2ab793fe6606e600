import hashlib
from pathlib import Path

import torch

from ml.recognition.network import best_device


def model_version(weights: Path) -> str:
    """The start of the file's SHA-256, so `sha256sum` tells which file it was."""
    with weights.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:12]


def device_name() -> str:
    device = best_device()
    return f"cuda ({torch.cuda.get_device_name(device)})" if device.type == "cuda" else device.type
