import hashlib
from pathlib import Path


def model_version(weights: Path) -> str:
    """The start of the file's SHA-256, so `sha256sum` tells which file it was."""
    with weights.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:12]
