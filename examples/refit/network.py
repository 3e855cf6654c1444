"""The race of ways, with a small network for each way's cost, and its fit. `docs/reference.md` describes it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from features import hand_features, step_features
from ways import Hand, Step, steps, ways

Array = NDArray[np.floating]

STEP_UNITS = 16
WAY_UNITS = 8
LEARNING_RATE = 0.03
# A miss counts as its square when smaller than this, and as its size when larger.
SMALL_MISS = 0.6


class Batch:
    """Hands as matrices. Their ways share steps, so each different step is worked out once."""

    def __init__(self, hands: list[Hand]) -> None:
        owned = [(owner, way) for owner, hand in enumerate(hands) for way in ways(hand)]
        places: dict[Step, int] = {}
        uses = [(i, places.setdefault(step, len(places))) for i, (_, way) in enumerate(owned) for step in steps(way)]
        self.steps = np.array([list(step_features(step).values()) for step in places], np.float32)
        self.hands = np.array([list(hand_features(hand).values()) for hand in hands], np.float32)
        self.owner = np.array([owner for owner, _ in owned])
        self.steps_of_way = incidence(uses)
        self.ways_of_step = csr_array(self.steps_of_way.T)
        self.ways_of_hand = incidence([(owner, i) for i, (owner, _) in enumerate(owned)])


def incidence(pairs: list[tuple[int, int]]) -> csr_array:
    rows, columns = np.array(pairs).T
    return csr_array((np.ones(len(pairs), np.float32), (rows, columns)))


class Weights(NamedTuple):
    step_to_units: Array
    step_to_cost: Array
    units_to_way: Array
    units_to_cost: Array
    hand_to_way: Array
    way_to_cost: Array
    bias_and_slope: Array


@dataclass
class Race:
    """One pass of the model over a batch."""

    batch: Batch
    weights: Weights

    def __post_init__(self) -> None:
        batch, weights = self.batch, self.weights
        self.step_units = np.maximum(batch.steps @ weights.step_to_units, 0)
        of_steps = batch.steps_of_way @ (self.step_units @ weights.units_to_way)
        self.way_units = np.maximum(of_steps + (batch.hands @ weights.hand_to_way)[batch.owner], 0)
        step_costs = batch.steps @ weights.step_to_cost + self.step_units @ weights.units_to_cost
        self.way_costs: Array = batch.steps_of_way @ step_costs + self.way_units @ weights.way_to_cost
        rates = np.exp(-self.way_costs)
        totals = batch.ways_of_hand @ rates
        self.shares: Array = rates / totals[batch.owner]
        self.hand_costs = -np.log(totals)
        self.scores: Array = weights.bias_and_slope[0] + weights.bias_and_slope[1] * self.hand_costs

    def gradient(self, by_score: Array) -> Weights:
        """A loss's gradient by the weights, from its gradient by the scores."""
        batch, weights = self.batch, self.weights
        by_way_cost = weights.bias_and_slope[1] * by_score[batch.owner] * self.shares
        by_way_units = (self.way_units > 0) * np.outer(by_way_cost, weights.way_to_cost)
        by_step_cost, by_step_to_way = batch.ways_of_step @ by_way_cost, batch.ways_of_step @ by_way_units
        by_step_units = by_step_to_way @ weights.units_to_way.T + np.outer(by_step_cost, weights.units_to_cost)
        return Weights(
            step_to_units=batch.steps.T @ (by_step_units * (self.step_units > 0)),
            step_to_cost=by_step_cost @ batch.steps,
            units_to_way=self.step_units.T @ by_step_to_way,
            units_to_cost=by_step_cost @ self.step_units,
            hand_to_way=batch.hands.T @ (batch.ways_of_hand @ by_way_units),
            way_to_cost=by_way_cost @ self.way_units,
            bias_and_slope=np.array([by_score.sum(), by_score @ self.hand_costs]),
        )


def random_weights(batch: Batch, seed: int) -> Weights:
    random = np.random.default_rng(seed)
    return Weights(
        step_to_units=0.3 * random.standard_normal((batch.steps.shape[1], STEP_UNITS), np.float32),
        step_to_cost=np.zeros(batch.steps.shape[1], np.float32),
        units_to_way=0.3 * random.standard_normal((STEP_UNITS, WAY_UNITS), np.float32),
        units_to_cost=np.zeros(STEP_UNITS, np.float32),
        hand_to_way=np.zeros((batch.hands.shape[1], WAY_UNITS), np.float32),
        way_to_cost=0.3 * random.standard_normal(WAY_UNITS, np.float32),
        bias_and_slope=np.array([0, 1], np.float32),
    )


def fit(batch: Batch, goals: Array, *, decay: float, rounds: int, seed: int) -> Weights:
    """Adam, on the whole batch at once, slowing to a stop over the second half of its rounds."""
    weights = random_weights(batch, seed)
    means, squares = ([np.zeros_like(layer) for layer in weights] for _ in range(2))
    for done in range(1, rounds + 1):
        race = Race(batch, weights)
        misses = race.scores - goals
        gradient = race.gradient(misses / np.hypot(misses, SMALL_MISS) / len(goals))
        rate = LEARNING_RATE * min(1, 2 * (1 - done / rounds))
        for layer, slope, mean, square in zip(weights, gradient, means, squares, strict=True):
            if layer is not weights.bias_and_slope:
                slope += decay * layer
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            layer -= rate * mean / (1 - 0.9**done) / (np.sqrt(square / (1 - 0.99**done)) + 1e-6)
            # A unit that never fires decays without end, and numbers that small are very slow to work with.
            for values in layer, mean, square:
                values[np.abs(values) < 1e-15] = 0
    return weights
