"""The lecture: from a dish to its vector, the Gaussian's failure, and three ideas that mend it."""

from html import escape

import streamlit as st

from visrec.plots import layers
from visrec.recipes import METHODS, classic, refined, validation
from visrec.ui.kit import ladder, show, viewer
from visrec.ui.kit.page import step
from visrec.ui.kit.text import plain
from visrec.ui.labs.recipes import plots, work
from visrec.ui.labs.recipes.inputs import pick_cuisine
from visrec.ui.labs.recipes.result import meaning, view_by_folds
from visrec.ui.labs.recipes.work import Cookbook, Dish, DishFile

TYPED = ("ingredients",)
MAX_CUISINES = 24  # that a step lists
IDEAS = {
    "gaussian": (METHODS["gaussian"], "A bell curve models each ingredient in each cuisine."),
    "bernoulli": ("Coin tosses", "Bernoulli naive Bayes: nothing unseen is impossible."),
    "logistic": ("Learned weights", "Logistic regression: related ingredients share the credit."),
    "words": ("Words", "A new ingredient still counts, through the words in its name."),
}


def steps(table: Cookbook, folds: int, typed: str) -> None:
    dish = work.example(table, typed)
    _the_problem(table, dish)
    _gaussian(table, folds, dish)
    _bernoulli_and_logistic(table, dish)
    _refined(table, folds, dish)
    _cross_validation(table, folds)


def _the_problem(table: Cookbook, dish: Dish) -> None:
    counts = table.counts()
    with step(
        "The problem",
        f"Given only a dish's ingredients, name its cuisine. We learn from "
        f"{counts.sizes.sum():,.0f} dishes of {len(counts.cuisines)} cuisines. Always guessing the "
        f"most common cuisine gets **{counts.sizes.max() / counts.sizes.sum():.0%}** right.",
        controls=TYPED,
    ):
        cuisines = plots.chips(counts.cuisines[:MAX_CUISINES])
        st.html(
            f"<p>This dish…</p>{plots.chips(dish, on=dish)}<p>…is which of these?</p>{cuisines}"
        )

    with step(
        "1. A dish is a binary vector",
        f"The vector x has a place for each of the {len(counts.ingredients):,} known ingredients. "
        "It holds 1 where the dish has the ingredient and 0 elsewhere. An ingredient that is not "
        "in the table has no place, and is lost.",
        controls=TYPED,
    ):
        st.html(plots.vector_sheet(dish, counts.ingredients))

    with step(
        "2. Count",
        "For each cuisine, count the share m of its dishes that have each ingredient. That is all "
        "that naive Bayes learns. Point at an ingredient to see who uses it most.",
        source=classic.count_by_cuisine,
        controls=TYPED,
    ):
        known = [name for name in dish if name in counts.ingredients]
        frames = [
            plots.chips(known, "ingredient", on=[name])
            + plots.bars(counts.shares(name, top=plots.SHOWN), ".1%")
            for name in known
        ]
        viewer.view(layers.frames("ingredient", frames), key="counts")


def _gaussian(table: Cookbook, folds: int, dish: Dish) -> None:
    counts = table.counts()
    with step(
        "3. Gaussian naive Bayes fits a bell",
        "Each ingredient's zeros and ones (blue) get a bell curve (orange) with mean m and "
        "variance $v = m(1 - m)$. A cuisine's score multiplies the bells' heights. The rarer the "
        "ingredient, the narrower its bell.",
        r"p(x_i) = \frac{e^{-(x_i-m)^2 / 2v}}{\sqrt{2 \pi v}}",
        (
            classic.gaussian_parameters,
            classic.gaussian_log_density,
            classic.gaussian_naive_bayes,
            classic.naive_bayes,
        ),
    ):
        bells = counts.bells(pick_cuisine(table))
        for number, (cell, name) in enumerate(zip(show.row(3, 160), bells, strict=False)):
            with cell:
                figure = show.drawn(plots.bell_figure, bells[name])
                show.chart(figure, key=f"bell-{number}", alt="A bell fitted to zeros and ones")
                st.caption(
                    f"**{plain(name)}** is in {bells[name].count:,} of {bells[name].size:,} dishes."
                )

    accuracy = table.validations(folds)["gaussian"].mean
    with step(
        "Where it fails",
        f"The average cuisine never uses {counts.share_unseen:.0%} of the ingredients. Each is a "
        "spike, which rules the cuisine out if the dish has it, and rewards it if not. So small "
        f"cuisines win, and accuracy is **{accuracy:.0%}**. Press play.",
        controls=TYPED,
    ):
        frames, listed = [], counts.largest_first()[:MAX_CUISINES]
        for count, found in enumerate(work.one_by_one(table, "gaussian", dish), start=1):
            winner, out = next(iter(found.ranking), "?"), counts.ruled_out(dish[:count])
            frames.append(
                f"{_so_far(dish, count)}<p>Largest cuisine first; those ruled out are struck. The "
                f"answer is <b>{escape(winner)}</b>.</p>{plots.chips(listed, on=[winner], out=out)}"
            )
        _player("vetoes", dish)
        viewer.view(layers.frames("vetoes", frames), key="vetoes")


def _bernoulli_and_logistic(table: Cookbook, dish: Dish) -> None:
    with step(
        "4. Bernoulli naive Bayes tosses coins",
        "An ingredient is there with a chance p. If n of a cuisine's N dishes have it, pretend "
        "that you saw one more with it and one more without. Now no chance is zero. Press play.",
        r"p = \frac{n + 1}{N + 2}",
        (
            classic.bernoulli_chances,
            classic.bernoulli_log_probability,
            classic.bernoulli_naive_bayes,
        ),
        controls=TYPED,
    ):
        frames = [
            _so_far(dish, count) + plots.ranking_bars(found, "bernoulli")
            for count, found in enumerate(work.one_by_one(table, "bernoulli", dish), start=1)
        ]
        _player("tosses", dish)
        viewer.view(layers.frames("tosses", frames), key="tosses")
        st.caption(meaning("bernoulli"))

    with step(
        "5. Logistic regression learns weights",
        "Naive Bayes counts soy sauce and mirin as two independent clues. Logistic regression "
        "fits each cuisine's weights w and bias b to all ingredients at once, so those that go "
        "together share the credit.",
        r"p(\text{cuisine} \mid x) \propto e^{w^\top x + b}",
        (classic.logistic_regression, classic.fit_linear),
        controls=TYPED,
    ):
        _pushes(table, "logistic", dish)


def _refined(table: Cookbook, folds: int, dish: Dish) -> None:
    with step(
        "From Classic to Refined",
        "Switch on one idea at a time. Watch the accuracy, and what becomes of this dish. An "
        "ingredient that is struck out is unknown to the classifier.",
        controls=TYPED,
    ):
        stops = work.stops(table, folds, dish)
        ideas = [ladder.Idea(*IDEAS[method], stop.accuracy) for method, stop in stops.items()]
        frames = [
            plots.chips(dish, out=stop.answer.unknown)
            + plots.ranking_bars(stop.answer, method, shown=3)
            for method, stop in stops.items()
        ]
        score = f"Accuracy on held-out dishes, over {folds} folds."
        ladder.ladder(ideas, layers.frames(ladder.DIAL, frames), score=score, form=".1%")

    with step(
        "6. Words reach new ingredients",
        'So far, "light soy sauce" has nothing to do with "soy sauce". So add each word as a '
        "feature, and weigh rare words more (TF-IDF). A linear support vector machine (SVM) "
        "learns the weights.",
        r"x_t \propto 1 + \log \frac{1 + \text{all dishes}}{1 + \text{dishes with } t}",
        (refined.terms_of, refined.fit_tf_idf, refined.tf_idf, refined.linear_svm),
        controls=TYPED,
    ):
        left, right = show.row(2, min_width=260)
        left.html(plots.bars(work.terms(table, dish), ".2f"))
        left.caption("The largest features t: stems of words, and [whole ingredients].")
        with right:
            _pushes(table, "words", dish)


def _cross_validation(table: Cookbook, folds: int) -> None:
    is_grouped = isinstance(table, DishFile) and validation.is_grouped(table.dishes())
    split = "Deal the dishes out" if is_grouped else "Cut the table, without shuffling,"
    with step(
        "7. Cross-validate",
        f"{split} into equal parts, called folds. Train on all folds but one, and measure the "
        "accuracy on that one. Do so for each fold in turn.",
        source=(validation.validate, validation.assign_folds, validation.is_grouped),
        controls=("folds",),
    ):
        view_by_folds(table, folds, _fold_sheet, key="folds")


def _fold_sheet(validations: dict[str, validation.Validation]) -> str:
    header, *rows = work.accuracy_rows(validations)
    return plots.sheet(header, rows)


def _player(dial: str, dish: Dish) -> None:
    count = len(dish)
    viewer.player(dial, count, "Ingredients added", seconds=1.5 * count, start=count - 1)


def _so_far(dish: Dish, count: int) -> str:
    return plots.chips(dish, on=dish[:count], off=dish[count:])


def _pushes(table: Cookbook, method: str, dish: Dish) -> None:
    found = work.answer(table, method, dish)
    st.html(plots.driver_bars(found))
    st.caption(f"How far each ingredient pushes toward **{plain(next(iter(found.ranking)))}**.")
