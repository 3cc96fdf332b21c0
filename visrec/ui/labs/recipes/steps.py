"""From a dish to its vector, through each classifier, to cross-validation."""

import streamlit as st

from visrec.recipes import classic as classifiers
from visrec.recipes import refined as terms
from visrec.recipes import validation
from visrec.ui.kit import show
from visrec.ui.kit.page import step
from visrec.ui.kit.text import plain
from visrec.ui.labs.recipes import plots
from visrec.ui.labs.recipes.table import Table, pick_cuisine
from visrec.ui.server.cache import cached


def steps(table: Table, folds: int) -> None:
    dishes = table.dishes()
    with step(
        "1. A dish is a binary vector",
        f"It has a place for each of the {len(dishes.ingredients):,} ingredients, with a 1 for "
        "those that it uses.",
    ):
        dish = st.number_input("Dish number", 1, len(dishes), width=200) - 1
        names = plain(", ".join(dishes.ingredients_of(dish)))
        st.markdown(f"**{plain(dishes.ids[dish])}** ({plain(dishes.labels[dish])}): {names}")
        vector, words = _dish_figures(table, dish)
        show.chart(vector, key="vector", alt="The dish's binary vector")

    with step(
        "2. Naive Bayes, and why a Gaussian fits badly",
        "Both kinds multiply one probability an ingredient. Bernoulli's is a coin toss. The "
        "Gaussian spreads its bell over values that never occur, and the rarer the ingredient, "
        "the narrower the bell. The average cuisine here never uses "
        f"**{table.counts().share_unseen:.0%}** of the ingredients, and each of those is a spike "
        "that vetoes it. A tiny, tidy table can get away with that. Real recipes cannot.",
        r"p^x (1-p)^{1-x} \quad \text{or} \quad \frac{e^{-(x-m)^2 / 2v}}{\sqrt{2 \pi v}}",
        (classifiers.bernoulli_naive_bayes, classifiers.gaussian_naive_bayes),
    ):
        cuisine = pick_cuisine(table)
        _bells(table, cuisine)

    with step(
        "3. Logistic regression learns the weights together",
        "Naive Bayes counts soy sauce and mirin as two independent clues. Logistic regression "
        "fits all weights at once, so ingredients that go together share the credit. These are "
        f"its largest weights for {plain(cuisine)}.",
        r"p(k \mid x) \propto \exp(w_k^\top x + b_k)",
        classifiers.logistic_regression,
    ):
        show.chart(_weights_figure(table, cuisine), key="weights", alt="The largest weights")

    with step(
        "4. Words share what ingredients cannot",
        'To the textbook, "light soy sauce" has nothing to do with "soy sauce". The default keeps '
        "each [whole ingredient], adds the stem of each word, and weighs rare terms more. It "
        "scales the dish to length 1 for a linear support vector machine. This is step 1's dish.",
        r"x_t \propto 1 + \log \frac{1 + N}{1 + \text{dishes with } t}",
        (terms.terms_of, terms.fit_words, classifiers.linear_svm),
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
        source=(validation.validate, validation.assign_folds),
    ):
        header, *rows = table.accuracy_rows(folds)
        st.table([dict(zip(header, row, strict=True)) for row in rows], border="horizontal")


def _bells(table: Table, cuisine: str) -> None:
    cells = show.row(3, min_width=230)
    for number, (heading, figure, effect) in enumerate(_bell_figures(table, cuisine)):
        with cells[number]:
            st.markdown(heading)
            show.chart(figure, key=f"bell-{number}", alt="A Gaussian fitted to zeros and ones")
            st.caption(effect)


@cached("Drawing")
def _bell_figures(table: Table, cuisine: str) -> list[tuple[str, str, str]]:
    figures = []
    for ingredient, bell in table.counts().bells(cuisine).items():
        heading = f"**{plain(ingredient)}**: {bell.count:,} of {bell.size:,} dishes"
        gaussian, bernoulli = (_signed(-penalty) for penalty in bell.penalties)
        effect = f"It adds {gaussian} to the Gaussian's log score, and {bernoulli} to Bernoulli's."
        figures.append((heading, plots.bell_figure(bell).to_json(), effect))
    return figures


def _signed(value: float) -> str:
    """Such as −4.2 or −3.0 billion."""
    for name, unit in ("billion", 1e9), ("million", 1e6):
        if abs(value) >= unit:
            return f"{_signed(value / unit)} {name}"
    return f"{value:z,.1f}".replace("-", "−")


@cached("Training on every dish")
def _dish_figures(table: Table, dish: int) -> tuple[str, str]:
    dishes = table.dishes()
    vector = plots.vector_figure(dishes.vectors[[dish]].toarray()[0], dishes.ingredients)
    weights = table.model("words").terms(dishes.ingredients_of(dish))
    return vector.to_json(), plots.values_figure(weights, "TF-IDF weight").to_json()


@cached("Training on every dish")
def _weights_figure(table: Table, cuisine: str) -> str:
    return plots.values_figure(table.model("logistic").strongest(cuisine), "Weight").to_json()
