"""The one source of chance for a sample."""

import math
import random
from collections.abc import Mapping

import numpy as np


class Dice(random.Random):
    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def pick[T](self, weights: Mapping[T, float]) -> T:
        return self.choices(list(weights), list(weights.values()))[0]

    def log_uniform(self, low: float, high: float) -> float:
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def sign(self) -> int:
        return self.choice((-1, 1))

    def arrays(self) -> np.random.Generator:
        return np.random.default_rng(self.getrandbits(64))
