"""What the counts alone say: telling ingredients, and why a Gaussian suits them badly."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from visrec.data.arrays import Floats
from visrec.recipes.classic import (
    bernoulli_chances,
    count_by_cuisine,
    gaussian_log_density,
    gaussian_parameters,
)
from visrec.recipes.dishes import Dishes


class Telling(NamedTuple):
    """The share of dishes with an ingredient, in one cuisine and in all others."""

    ingredient: str
    inside: float
    outside: float


@dataclass(frozen=True)
class Bell:
    """One ingredient in one cuisine, as Gaussian naive Bayes models it."""

    count: int  # dishes that have it
    size: int  # dishes of the cuisine
    mean: float
    variance: float

    def density(self, x: Floats) -> Floats:
        return np.exp(gaussian_log_density(x, self.mean, self.variance))


@dataclass(frozen=True, eq=False)
class Counts:
    """How often each of V ingredients occurs in each of K cuisines."""

    cuisines: tuple[str, ...]
    ingredients: tuple[str, ...]
    counts: Floats  # (V, K)
    sizes: Floats  # (K,), dishes

    @property
    def share_unseen(self) -> float:
        """The share of (ingredient, cuisine) pairs that never occur: Gaussians of no width."""
        return float(np.mean(self.counts == 0))

    def largest_first(self) -> list[str]:
        return [self.cuisines[k] for k in np.argsort(-self.sizes, kind="stable")]

    def shares(self, ingredient: str, top: int) -> dict[str, float]:
        """The share of dishes that have an ingredient, in the cuisines that use it most."""
        shares = self.counts[self.ingredients.index(ingredient)] / self.sizes
        return {self.cuisines[k]: shares[k] for k in np.argsort(-shares, kind="stable")[:top]}

    def ruled_out(self, dish: Sequence[str]) -> list[str]:
        """The cuisines that never used one of a dish's known ingredients."""
        rows = [self.ingredients.index(name) for name in dish if name in self.ingredients]
        return [self.cuisines[k] for k in np.flatnonzero((self.counts[rows] == 0).any(axis=0))]

    def in_common(self, first: str, second: str, top: int = 6) -> list[tuple[str, float, float]]:
        """Ingredients that two cuisines both use more than all do, with their share in each."""
        pair = [self.cuisines.index(first), self.cuisines.index(second)]
        shares = self.counts[:, pair] / self.sizes[pair]
        excess = shares.min(axis=1) - self.counts.sum(axis=1) / self.sizes.sum()
        return [(self.ingredients[i], *shares[i]) for i in np.argsort(-excess, kind="stable")[:top]]

    def telling(self, cuisine: str, top: int = 10) -> list[Telling]:
        """Ingredients both common in a cuisine and rare elsewhere, by p log(p / q)."""
        k = self.cuisines.index(cuisine)
        elsewhere = self.counts.sum(axis=1) - self.counts[:, k]
        others = self.sizes.sum() - self.sizes[k]
        inside = self.counts[:, k] / self.sizes[k]
        ratio = bernoulli_chances(self.counts[:, k], self.sizes[k])
        ratio /= bernoulli_chances(elsewhere, others)
        best = np.argsort(-inside * np.log(ratio), kind="stable")[:top]
        rows = (Telling(self.ingredients[i], inside[i], elsewhere[i] / others) for i in best)
        return [row for row in rows if row.inside > row.outside]

    def bells(self, cuisine: str) -> dict[str, Bell]:
        """The cuisine's most common ingredient, a rare one and, if there is one, an unseen one."""
        k = self.cuisines.index(cuisine)
        counts, size = self.counts[:, k], self.sizes[k]
        mean, variance = gaussian_parameters(self.counts, self.sizes)
        rarest_first = np.lexsort((-self.counts.sum(axis=1), counts))  # the better known first
        chosen = counts.argmax(), rarest_first[np.count_nonzero(counts == 0)], rarest_first[0]
        return {
            self.ingredients[i]: Bell(int(counts[i]), int(size), mean[i, k], variance[i, k])
            for i in chosen
        }


def count(dishes: Dishes) -> Counts:
    """Count the ingredients of labeled dishes by cuisine."""
    counts, sizes = count_by_cuisine(dishes.vectors, dishes.targets)
    return Counts(dishes.cuisines, dishes.ingredients, counts, sizes)
