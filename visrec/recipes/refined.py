"""The better method: TF-IDF of the ingredients and of the words in them, and a linear SVM."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from visrec.core.targets import Targets
from visrec.data.arrays import Floats
from visrec.recipes.classic import Linear, fit_linear
from visrec.recipes.dishes import Dishes, binary_vectors


@dataclass(frozen=True, eq=False)
class TfIdf:
    """TF-IDF of ingredients and their words, so that "light soy sauce" is like "soy sauce"."""

    terms: tuple[str, ...]
    idf: Floats  # (T,), higher for rarer terms, and 0 for those that no training dish has

    def terms_in(self, ingredients: Sequence[str]) -> csr_array:
        """(ingredients, T): the terms that each ingredient contains."""
        return binary_vectors(map(terms_of, ingredients), self.terms)

    def __call__(self, vectors: csr_array, ingredients: Sequence[str]) -> csr_array:
        """(N, T) features of unit length, of dishes given as binary vectors over `ingredients`."""
        return tf_idf(vectors @ self.terms_in(ingredients), self.idf)


def terms_of(ingredient: str) -> list[str]:
    """The whole ingredient in brackets, then its words without accents or plural endings.

    >>> terms_of("Jalapeño chilies")
    ['[Jalapeño chilies]', 'jalapeno', 'chil']
    """
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", ingredient.casefold()))
    words = re.findall(r"[^\W\d_]+", plain)
    return [f"[{ingredient}]", *(re.sub("(?<=...)(ies|es|is|s|e|y|i)$", "", w) for w in words)]


def fit_tf_idf(dishes: Dishes) -> TfIdf:
    """Weigh each term by its inverse document frequency, smoothed as in scikit-learn."""
    contained = [terms_of(name) for name in dishes.ingredients]
    terms = tuple(sorted(set().union(*contained)))
    frequency = (dishes.vectors @ binary_vectors(contained, terms)).sign().sum(axis=0)
    idf = 1 + np.log((1 + len(dishes)) / (1 + frequency))
    return TfIdf(terms, np.where(frequency > 0, idf, 0))


def tf_idf(counts: csr_array, idf: Floats) -> csr_array:
    """From (N, T) counts of terms: the weight of each term that a dish has, at unit length."""
    weighted = counts.sign() * idf
    length = np.sqrt((weighted**2).sum(axis=1))
    return (weighted / np.where(length > 0, length, 1)[:, None]).tocsr()


def linear_svm(features: csr_array, targets: Targets) -> Linear:
    """One support vector machine a cuisine, against all the others (C = 0.5)."""
    from sklearn.svm import LinearSVC

    return fit_linear(LinearSVC(C=0.5, dual=True, tol=0.01, random_state=0), features, targets)
