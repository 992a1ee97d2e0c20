"""Optuna's choice of the values to try. The same seed and scores always give the same choices."""

import math
import warnings
from collections.abc import Sequence
from typing import Any

import optuna
from optuna.distributions import (
    BaseDistribution,
    CategoricalDistribution,
    FloatDistribution,
    IntDistribution,
)

from arena.authoring.tuning.space import Parameter

Values = dict[str, Any]


class Search:
    """A study in memory. The games in the store are all that is needed to build it again."""

    def __init__(self, space: Sequence[Parameter], seed: int, random_trials: int) -> None:
        optuna.logging.set_verbosity(optuna.logging.WARNING)
        self._space = space
        self._distributions = {each.name: _distribution(each) for each in space}
        with warnings.catch_warnings(
            action="ignore", category=optuna.exceptions.ExperimentalWarning
        ):
            # `constant_liar` keeps the trials of one round from all being alike.
            sampler = optuna.samplers.TPESampler(
                seed=seed % 2**32,
                n_startup_trials=random_trials,
                multivariate=True,
                constant_liar=True,
            )
        self._study = optuna.create_study(direction="maximize", sampler=sampler)
        self._asked: list[optuna.Trial] = []
        if all(each.holds(each.start) for each in space):
            self._study.enqueue_trial({each.name: each.start for each in space})

    def ask(self, trials: int) -> list[Values]:
        self._asked = [self._study.ask(self._distributions) for _ in range(trials)]
        return [
            {each.name: each.rounded(trial.params[each.name]) for each in self._space}
            for trial in self._asked
        ]

    def tell(self, scores: Sequence[float]) -> None:
        """Report the scores of the values that were last asked for."""
        for trial, score in zip(self._asked, scores, strict=True):
            self._study.tell(trial, score)


def _distribution(parameter: Parameter) -> BaseDistribution:
    low, high, log = parameter.low, parameter.high, parameter.is_logarithmic
    if low is None or high is None:
        return CategoricalDistribution(parameter.choices)
    if parameter.is_whole:
        return IntDistribution(math.ceil(low), math.floor(high), log=log)
    return FloatDistribution(low, high, log=log)
