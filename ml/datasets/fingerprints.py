"""Recognises copies of one picture, also after resizing, recompression, turning, mirroring or a change of margins."""

import zlib
from typing import Literal, get_args

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ml.recognition.contrast import even_contrast

Split = Literal["train", "validation", "test"]
SPLITS: tuple[Split, ...] = get_args(Split)
SPLIT_TENTHS: tuple[Split, ...] = (*8 * SPLITS[:1], *SPLITS[1:])
SIDE, WAVES = 64, 16
VIEWS = 2  # the whole picture, and the part that holds its ink
LEAST_LIKENESS = 0.8
FAINTEST_INK = 40
STRAY_INK = 0.02


class Fingerprint:
    """The picture's coarsest cosine waves, evened out so that each counts alike."""

    def __init__(self, image: Image.Image) -> None:
        ink = ~np.asarray(Image.fromarray(even_contrast(np.asarray(image.convert("RGB")))).convert("L"))
        views = [cv2.resize(view, (SIDE, SIDE), interpolation=cv2.INTER_AREA) for view in (ink, _inked(ink))]
        # (views, 8 ways round, waves)
        self._poses = np.array(
            [[_waves(np.rot90(side, turns)) for side in (view, view.T) for turns in range(4)] for view in views]
        )

    def __bytes__(self) -> bytes:
        upright = self._poses[:, 0]
        return bytes((upright / (np.abs(upright).max() + 1e-6) * 127).round().astype(np.int8).tobytes())

    def likeness(self, stored: list[bytes]) -> NDArray[np.float32]:
        """To each of them: 1 for the same picture, and about 0.2 for another."""
        others = np.frombuffer(b"".join(stored), np.int8).reshape(-1, VIEWS, WAVES**2).astype(np.float32)
        others /= np.linalg.norm(others, axis=2, keepdims=True) + 1e-6
        return np.asarray((others.swapaxes(0, 1) @ self._poses.swapaxes(1, 2)).max(axis=(0, 2)))

    def first_split(self) -> Split:
        """For a picture that is like none before it."""
        return SPLIT_TENTHS[zlib.crc32(bytes(self)) % len(SPLIT_TENTHS)]


def _inked(ink: NDArray[np.uint8]) -> NDArray[np.uint8]:
    weights = np.maximum(ink.astype(np.float32) - FAINTEST_INK, 0)
    spans = []
    for axis in (1, 0):
        running = weights.sum(axis=axis).cumsum()
        first, last = np.searchsorted(running, running[-1] * np.array([STRAY_INK, 1 - STRAY_INK]))
        # The margin keeps the outer walls from being cut through, where a pixel's shift would count for much.
        margin = (last - first) // 10
        spans.append((first - margin, last + margin + 1))
    pad = max(ink.shape) // 10 + 1
    return np.pad(ink, pad)[tuple(slice(first + pad, last + pad) for first, last in spans)]


def _waves(view: NDArray[np.uint8]) -> NDArray[np.float32]:
    waves = cv2.dct(np.ascontiguousarray(view, np.float32))[:WAVES, :WAVES] * np.hypot(*np.indices((WAVES, WAVES)))
    # Long straight walls and frames put most of their weight in a few waves, which many plans share.
    waves = np.sign(waves) * np.sqrt(np.abs(waves))
    return np.asarray(waves.ravel() / (np.linalg.norm(waves) + 1e-6), np.float32)
