"""What callers need to know of a recognition without importing torch."""

from typing import Literal, get_args

from ml.recognition.pages import InputError

Stage = Literal["reading", "locating", "segmenting", "vectorising", "measuring"]
STAGES: tuple[Stage, ...] = get_args(Stage)


class NoPlanFound(InputError):
    def __init__(self, message: str = "No floor plan was found in this picture.") -> None:
        super().__init__(message)
