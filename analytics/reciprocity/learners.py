"""The two fitted models. Both answer in log-odds that a tie is returned."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy.special import expit, logit

from analytics.reciprocity.profiles import Profile

_FEWEST_FOR_TREES = 300
_MOST_TREES = 50


@dataclass(frozen=True)
class Linear:
    """Ridge logistic regression on standardised columns. A blank counts as the column's mean."""

    centre: np.ndarray
    slopes: np.ndarray
    intercept: float

    @classmethod
    def fit(cls, columns: np.ndarray, returned: np.ndarray, penalty: float) -> "Linear":
        from sklearn.linear_model import LogisticRegression

        known = np.isfinite(columns)
        centre = np.nansum(columns, axis=0, dtype=float) / known.sum(axis=0).clip(1)
        if len(np.unique(returned)) < 2:
            share = (returned.sum() + 0.5) / (len(returned) + 1)
            return cls(centre, np.zeros(len(centre)), float(logit(share)))
        centred = np.where(known, columns - centre, 0)
        spread = centred.std(axis=0)
        spread[spread < 1e-6] = np.inf
        regression = LogisticRegression(C=1 / penalty, solver="newton-cholesky", tol=1e-3)
        regression.fit(centred / spread, returned)
        return cls(centre, regression.coef_[0] / spread, float(regression.intercept_[0]))

    def log_odds(self, columns: np.ndarray) -> np.ndarray:
        return np.nan_to_num(columns - self.centre) @ self.slopes + self.intercept


def profile_columns(source: Profile, target: Profile) -> np.ndarray:
    """What the logistic model reads: each side's log counts and flag, and the gaps between them."""
    a, b = (np.log1p(np.column_stack(side)) for side in (source, target))
    return np.hstack([a, b, np.abs(a - b)])


@dataclass(frozen=True)
class Boosting:
    """Boosted trees averaged with a linear model of the same features, then calibrated.

    Most features act smoothly on the log-odds, which trees alone need far more ties to learn.
    """

    linear: Linear
    trees: Any
    slope: float = 1
    shift: float = 0

    @classmethod
    def fit(
        cls, columns: np.ndarray, returned: np.ndarray, held_back: np.ndarray, seed: int
    ) -> "Boosting":
        """The rows `held_back` are not learned from: they calibrate the rest."""
        from sklearn.ensemble import HistGradientBoostingClassifier

        taught, answers = columns[~held_back], returned[~held_back]
        linear, trees = Linear.fit(taught, answers, penalty=30), None
        if len(np.unique(answers)) == 2:
            # More ties earn more steps. Past the cap, longer steps do as well in less time.
            steps = int(np.clip(np.sqrt(len(answers)) / 2, 10, 100))
            trees = HistGradientBoostingClassifier(
                max_iter=min(steps, _MOST_TREES),
                learning_rate=0.1 * max(steps / _MOST_TREES, 1),
                max_leaf_nodes=16,
                min_samples_leaf=40 if len(answers) > _FEWEST_FOR_TREES else 10,
                l2_regularization=10,
                max_features=0.3,
                max_bins=63,
                early_stopping=False,
                random_state=seed,
            ).fit(np.where(np.isnan(taught), linear.centre.astype(np.float32), taught), answers)
        raw = cls(linear, trees)
        return raw.calibrated(raw.log_odds(columns[held_back]), returned[held_back], 0.1)

    def calibrated(self, log_odds: np.ndarray, returned: np.ndarray, drift: float) -> "Boosting":
        """By its answers for ties that it did not learn from, and what became of those.

        `drift` is how far their log-odds may be expected to lie from those of its own ties.
        """
        slope, shift = _platt(log_odds, returned, drift)
        return replace(self, slope=slope * self.slope, shift=slope * self.shift + shift)

    def log_odds(self, columns: np.ndarray) -> np.ndarray:
        score = self.linear.log_odds(columns)
        if self.trees is not None and len(columns):
            filled = np.where(np.isnan(columns), self.linear.centre, columns)
            score = (score + self.trees.decision_function(filled)) / 2
        return self.slope * score + self.shift


def _platt(score: np.ndarray, returned: np.ndarray, drift: float) -> tuple[float, float]:
    """Platt's slope and shift, held near 1 and 0 by a prior, for when the rows are few."""
    from scipy.optimize import minimize

    design, unchanged = np.column_stack([score, np.ones(len(score))]), np.array([1.0, 0.0])
    precision = np.array([0.2, drift]) ** -2

    def loss_and_gradient(line: np.ndarray) -> tuple[float, np.ndarray]:
        log_odds, pull = design @ line, precision * (line - unchanged)
        loss = np.logaddexp(0, log_odds).sum() - log_odds @ returned + pull @ (line - unchanged) / 2
        return loss, design.T @ (expit(log_odds) - returned) + pull

    slope, shift = minimize(loss_and_gradient, unchanged, jac=True).x
    return float(slope), float(shift)
