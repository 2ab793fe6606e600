"""The steps that can be switched off, to measure what each is worth."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Steps:
    regions: bool = True  # find the drawing, and see it upright at the working scale
    alignment: bool = True  # favour walls along the main directions and on shared lines
    clustering: bool = True  # average only the printed numbers that agree
    digit_check: bool = False  # drop a dimension whose digits, counted, differ from those read
