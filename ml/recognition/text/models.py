"""Runs the two PP-OCR networks that RapidOCR's wheel carries: one finds lines of text, and one reads a line."""

from importlib.metadata import distribution

import cv2
import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray

from ml.recognition.pages import TextLine
from ml.recognition.text.quantising import has_integer_products, quantised

LINE_HEIGHT = 48
TEXT_BELIEF, LINE_BELIEF = 0.25, 0.45
# The finder marks each line's core, shrunk by its area times this over its perimeter.
UNSHRINK = 1.6
SMALLEST_CORE = 2
LEAST_SLANT = np.radians(6)


def _session(name: str, threads: int) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_cpu_mem_arena = False  # it would keep the memory of the largest page for good
    options.enable_mem_pattern = False  # no two inputs have the same size
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # other stages share the cores
    model = onnx.load(str(distribution("rapidocr").locate_file(f"rapidocr/models/{name}.onnx")))
    model = quantised(model) if has_integer_products() else model
    return onnxruntime.InferenceSession(model.SerializeToString(), options, providers=["CPUExecutionProvider"])


def _run(session: onnxruntime.InferenceSession, image: NDArray[np.uint8]) -> NDArray[np.float32]:
    blob = cv2.dnn.blobFromImage(image, 1 / 127.5, mean=(127.5, 127.5, 127.5), swapRB=True)
    return np.asarray(session.run(None, {"x": blob})[0][0])


class LineFinder:
    def __init__(self, threads: int) -> None:
        self._session = _session("PP-OCRv6_det_small", threads)

    def __call__(self, image: NDArray[np.uint8]) -> list[TextLine]:
        """Unread lines, each running along its longer side. The image's sides are multiples of 32."""
        belief = _run(self._session, image)[0]
        cores = (belief > TEXT_BELIEF).view(np.uint8)
        lines = []
        for contour in cv2.findContours(cores, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            left, top, width, height = cv2.boundingRect(contour)
            window = np.s_[top : top + height, left : left + width]
            if min(width, height) < SMALLEST_CORE or belief[window][cores[window] > 0].mean() < LINE_BELIEF:
                continue
            (x, y), sides, degrees = cv2.minAreaRect(contour)
            heading, length, depth = np.exp(1j * np.radians(degrees)), sides[0] + 1.0, sides[1] + 1.0
            if abs(np.angle(heading**4)) < 4 * LEAST_SLANT or max(length, depth) < 2 * min(length, depth):
                x, y, heading, length, depth = left + (width - 1) / 2, top + (height - 1) / 2, 1, width, height
            if depth > length:
                heading, length, depth = heading * -1j, depth, length
            margin = UNSHRINK * length * depth / (length + depth)
            heading *= 1 if (heading * (1 + 0.2j)).real > 0 else -1  # rightwards or upwards, as people write
            lines.append(
                TextLine("", complex(x + 0.5, y + 0.5), complex(heading * (length + margin)), depth + margin, 0)
            )
        return lines


class LineReader:
    def __init__(self) -> None:
        self._session = _session("PP-OCRv6_rec_small", threads=1)
        self._alphabet = ["", *self._session.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]

    def __call__(self, picture: NDArray[np.uint8]) -> tuple[str, float]:
        """The text of an upright (48, W, 3) picture, and the mean belief in its characters."""
        beliefs = _run(self._session, picture)
        best = beliefs.argmax(axis=1)
        steps = np.flatnonzero((best != 0) & (np.diff(best, prepend=0) != 0))
        text = "".join(self._alphabet[index] for index in best[steps]).strip()
        return text, float(beliefs[steps, best[steps]].mean()) if text else 0.0
