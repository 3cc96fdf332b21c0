"""From a dish to its vector, through each classifier, to cross-validation."""

import streamlit as st

from visrec.recipes import classic, refined, validation
from visrec.ui.kit import settings, show
from visrec.ui.kit.page import step
from visrec.ui.kit.text import plain
from visrec.ui.labs.recipes import plots, work
from visrec.ui.labs.recipes.inputs import pick_cuisine
from visrec.ui.labs.recipes.work import DishFile

NAIVE_BAYES = (
    classic.count_by_cuisine,
    classic.bernoulli_chances,
    classic.bernoulli_log_probability,
    classic.bernoulli_naive_bayes,
    classic.gaussian_parameters,
    classic.gaussian_log_density,
    classic.gaussian_naive_bayes,
    classic.naive_bayes,
)


def steps(table: DishFile, folds: int) -> None:
    dishes = table.dishes()
    with step(
        "1. A dish is a binary vector",
        f"It has a place for each of the {len(dishes.ingredients):,} ingredients, with a 1 for "
        "those that it uses.",
    ):
        dish = settings.number("Dish number", 1, len(dishes), key="dish", width=200) - 1
        names = plain(", ".join(dishes.ingredients_of(dish)))
        st.markdown(f"**{plain(dishes.ids[dish])}** ({plain(dishes.labels[dish])}): {names}")
        vector, words = work.dish_figures(table, dish)
        show.chart(vector, key="vector", alt="The dish's binary vector")

    with step(
        "2. Naive Bayes, and why a Gaussian fits badly",
        "Both kinds multiply one probability an ingredient. Bernoulli's is a coin toss. The "
        "Gaussian spreads its bell over values that never occur, and the rarer the ingredient, "
        "the narrower the bell. The average cuisine here never uses "
        f"**{table.counts().share_unseen:.0%}** of the ingredients, and each of those is a spike "
        "that vetoes it. A tiny, tidy table can get away with that. Real recipes cannot.",
        r"p^x (1-p)^{1-x} \quad \text{or} \quad \frac{e^{-(x-m)^2 / 2v}}{\sqrt{2 \pi v}}",
        NAIVE_BAYES,
    ):
        cuisine = pick_cuisine(table)
        _bells(table, cuisine)

    with step(
        "3. Logistic regression learns the weights together",
        "Naive Bayes counts soy sauce and mirin as two independent clues. Logistic regression "
        "fits all weights at once, so ingredients that go together share the credit. These are "
        f"its largest weights for {plain(cuisine)}.",
        r"p(k \mid x) \propto \exp(w_k^\top x + b_k)",
        (classic.logistic_regression, classic.fit_linear),
    ):
        figure = show.drawn(
            plots.values_figure, table.model("logistic").strongest(cuisine), "Weight"
        )
        show.chart(figure, key="weights", alt="The largest weights")

    with step(
        "4. Words share what ingredients cannot",
        'To the textbook, "light soy sauce" has nothing to do with "soy sauce". The refined '
        "method keeps each [whole ingredient], adds the stem of each word, and weighs rare terms "
        "more. It scales the dish to length 1 for a linear support vector machine. This is step "
        "1's dish.",
        r"x_t \propto 1 + \log \frac{1 + N}{1 + \text{dishes with } t}",
        (refined.terms_of, refined.fit_tf_idf, refined.tf_idf, refined.linear_svm),
    ):
        show.chart(words, key="words", alt="The dish's terms and their weights")

    split = (
        "This table is grouped by cuisine, so its dishes are dealt out to the folds in turn."
        if validation.is_grouped(dishes)
        else "The folds are consecutive blocks of the table, without shuffling."
    )
    with step(
        "5. Cross-validate",
        f"Each fold is classified by a model trained on the others. {split}",
        source=(validation.validate, validation.assign_folds, validation.is_grouped),
    ):
        header, *rows = table.accuracy_rows(folds)
        st.table([dict(zip(header, row, strict=True)) for row in rows], border="horizontal")


def _bells(table: DishFile, cuisine: str) -> None:
    cells = show.row(3, min_width=230)
    for number, (heading, figure, effect) in enumerate(work.bell_figures(table, cuisine)):
        with cells[number]:
            st.markdown(heading)
            show.chart(figure, key=f"bell-{number}", alt="A Gaussian fitted to zeros and ones")
            st.caption(effect)
