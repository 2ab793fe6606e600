"""What completion is asked, and what it answers."""

from pydantic import Field

from ml.completion.hints import Hints
from ml.plan.document import Floor, Model
from ml.recognition.pages import InputError

MOST_ALTERNATIVES = 3


class CompletionError(InputError):
    """The input cannot be completed. The message is written for the user."""


class Request(Model):
    floor: Floor
    hints: Hints = Hints()
    alternatives: int = Field(default=MOST_ALTERNATIVES, ge=1, le=MOST_ALTERNATIVES, description="At most this many.")


class Alternative(Model):
    floor: Floor = Field(description="The given floor, with the inferred rooms, walls and doors.")
    new_rooms: list[str] = Field(description="The ids of the rooms that were added.")
    unmet_hints: list[str] = Field(description="A sentence for each hint that this floor does not meet.")


class Completion(Model):
    alternatives: list[Alternative] = Field(description="The likeliest first; none if nothing seems to be missing.")
