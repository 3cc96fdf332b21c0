"""What a classifier sees of a dish: its ingredients as they are, or also the words in them."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from visrec.data.arrays import Floats
from visrec.recipes.dishes import Dishes, binary_vectors


@dataclass(frozen=True, eq=False)
class Ingredients:
    """The textbook's features: a 1 for each ingredient."""

    terms: tuple[str, ...]

    def terms_in(self, ingredients: Sequence[str]) -> csr_array:
        """(ingredients, T): the term that each ingredient is, if any."""
        return binary_vectors(([name] for name in ingredients), self.terms)

    def __call__(self, vectors: csr_array, ingredients: Sequence[str]) -> csr_array:
        """(N, T) features of dishes given as binary vectors over `ingredients`."""
        return vectors if ingredients is self.terms else vectors @ self.terms_in(ingredients)


@dataclass(frozen=True, eq=False)
class Words:
    """TF-IDF of ingredients and their words, so that "light soy sauce" is like "soy sauce"."""

    terms: tuple[str, ...]
    idf: Floats  # (T,), higher for rarer terms, and 0 for those that no training dish has

    def terms_in(self, ingredients: Sequence[str]) -> csr_array:
        """(ingredients, T): the terms that each ingredient contains."""
        return binary_vectors(map(terms_of, ingredients), self.terms)

    def __call__(self, vectors: csr_array, ingredients: Sequence[str]) -> csr_array:
        """(N, T) features of unit length, of dishes given as binary vectors over `ingredients`."""
        weighted = (vectors @ self.terms_in(ingredients)).sign() * self.idf
        length = np.sqrt((weighted**2).sum(axis=1))
        return (weighted / np.where(length > 0, length, 1)[:, None]).tocsr()


def fit_words(dishes: Dishes) -> Words:
    """Weigh each term by its inverse document frequency, smoothed as in scikit-learn."""
    contained = [terms_of(name) for name in dishes.ingredients]
    terms = tuple(sorted(set().union(*contained)))
    frequency = (dishes.vectors @ binary_vectors(contained, terms)).sign().sum(axis=0)
    idf = 1 + np.log((1 + len(dishes)) / (1 + frequency))
    return Words(terms, np.where(frequency > 0, idf, 0))


def terms_of(ingredient: str) -> list[str]:
    """The whole ingredient in brackets, then its words without accents or plural endings.

    "Jalapeño chilies" gives ["[Jalapeño chilies]", "jalapeno", "chil"].
    """
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", ingredient.casefold()))
    words = re.findall(r"[^\W\d_]+", plain)
    return [f"[{ingredient}]", *(re.sub("(?<=...)(ies|es|is|s|e|y|i)$", "", w) for w in words)]
