"""Clusters what the printed numbers say about the scale, and averages the largest cluster."""

import math
from dataclasses import dataclass

import numpy as np

from ml.plan.document import PrintedSource
from ml.recognition.scale.candidates import Number, Option

# The rough scale is taken to be right within this factor, and usually within the smaller one.
WIDEST_ERROR, USUAL_ERROR = 1.7, 1.25
# How closely each kind of number follows the drawing, apart from the error of measuring it.
SPREADS: dict[PrintedSource, float] = {"dimension_lines": 0.008, "scale_bar": 0.015, "room_sizes": 0.02, "areas": 0.02}
MEASURING_METRES = 0.04
AGREEING_SPREADS = 2.0
LEAST_SUPPORT = 2.0
LEAST_SHARE = 0.4
LEAST_METRES = 5.0  # in all: short lengths fit some pair of marks by chance
LEAST_LEAD = 1.3  # over the best cluster that is more than RIVAL_DISTANCE away
RIVAL_DISTANCE = 0.09
# Two numbers are enough where the doors and fixtures say the same. One alone may belong to the flat next door.
LEAST_BACKED_SUPPORT, LEAST_BACKED_SHARE, BACKING_DISTANCE = 1.35, 0.3, 0.06


@dataclass(frozen=True)
class Consensus:
    scale: float
    uncertainty: float
    is_sure: bool
    choices: list[tuple[Number, Option, bool]]  # each number's nearest option, and whether it agrees


def find_consensus(numbers: list[Number], guess: float, is_clustered: bool = True) -> Consensus | None:
    numbers = [kept for number in numbers if (kept := _within_reach(number, guess)).options]
    if not numbers:
        return None
    trials = math.log(guess) + np.arange(-1, 1, 0.005) * math.log(WIDEST_ERROR)
    support = np.sum([_fits(number, trials).max(axis=0) for number in numbers], axis=0)
    belief = support * np.exp(-0.15 * ((trials - math.log(guess)) / math.log(USUAL_ERROR)) ** 2)
    peak = int(belief.argmax())
    centre = trials[peak : peak + 1] if is_clustered else np.log([guess])
    options = [min(n.options, key=lambda o: _misfit(n, o, centre[0]) - o.weight) for n in numbers]
    logs = np.log([number.scale_of(option) for number, option in zip(numbers, options, strict=True)])
    spreads = np.array([_spread(number, option) for number, option in zip(numbers, options, strict=True)])
    agrees = (np.abs(logs - centre) < AGREEING_SPREADS * spreads) | (not is_clustered)
    if not agrees.any():
        return None
    scale = float(np.exp(logs[agrees]).mean())
    rival = belief[np.abs(trials - trials[peak]) > RIVAL_DISTANCE].max()
    is_backed = abs(math.log(scale / guess)) < BACKING_DISTANCE
    is_sure = (
        support[peak] > (LEAST_BACKED_SUPPORT if is_backed else LEAST_SUPPORT)
        and agrees.mean() > (LEAST_BACKED_SHARE if is_backed else LEAST_SHARE)
        and agrees @ list(map(_metres, numbers, options)) > LEAST_METRES
        and (is_backed or belief[peak] > LEAST_LEAD * rival)
    )
    uncertainty = math.sqrt((logs[agrees].var() + (spreads[agrees] ** 2).mean()) / agrees.sum())
    return Consensus(scale, uncertainty, bool(is_sure), list(zip(numbers, options, agrees.tolist(), strict=True)))


def _within_reach(number: Number, guess: float) -> Number:
    options = [option for option in number.options if 1 / WIDEST_ERROR < number.scale_of(option) / guess < WIDEST_ERROR]
    return Number(number.source, number.line, options, number.room)


def _metres(number: Number, option: Option) -> float:
    return math.sqrt(option.printed) if number.source == "areas" else option.printed


def _spread(number: Number, option: Option) -> float:
    return math.hypot(SPREADS[number.source], MEASURING_METRES / _metres(number, option))


def _misfit(number: Number, option: Option, log_scale: float) -> float:
    return abs(math.log(number.scale_of(option)) - log_scale) / _spread(number, option)


def _fits(number: Number, trials: np.ndarray) -> np.ndarray:
    """(options, trials): how well each option bears out each log scale."""
    logs, spreads, weights = np.array(
        [(math.log(number.scale_of(option)), _spread(number, option), option.weight) for option in number.options]
    ).T[:, :, None]
    return np.asarray(weights * np.exp(-0.5 * ((trials - logs) / spreads) ** 2))
