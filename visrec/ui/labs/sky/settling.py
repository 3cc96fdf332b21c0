"""k-means, round by round: a drawing of the training colors, each tied to its nearest word."""

import numpy as np

from visrec.core.kmeans import kmeans_rounds
from visrec.data.arrays import Colors, Floats
from visrec.plots import layers
from visrec.plots.layers import Layer
from visrec.plots.style import BLUE, ORANGE, css
from visrec.sky.classic import distances, nearest_word
from visrec.sky.training import labeled_colors
from visrec.ui.kit import show, viewer
from visrec.ui.labs.sky import work
from visrec.ui.labs.sky.plots import SIDES
from visrec.ui.labs.sky.work import ClassicSky
from visrec.ui.server.cache import cached

DIAL = "round"
DRAWN, MEASURED = 160, 2000  # colors of each class
WIDTH, HEIGHT, MARGIN = 400, 280, 16
AXES = np.array([[1, 1, 1], [1, 0, -1]]) / np.sqrt([[3], [2]])  # to the right, and down


def show_settling(classic: ClassicSky) -> None:
    sides, rounds = _settling(classic)
    for cell, name, (errors, *drawing) in zip(show.row(2), SIDES, sides, strict=True):
        with cell:
            key = name.lower().replace(" ", "-")
            viewer.view(*drawing, key=f"settling-{key}", alt=f"{name}: colors and their words")
            viewer.view(errors, key=f"settling-{key}-error")
    viewer.player(DIAL, len(rounds["order"]), "Rounds of k-means", seconds=10)
    viewer.view(rounds, key="round")


@cached("Running k-means")
def _settling(classic: ClassicSky) -> tuple[list[list[Layer]], Layer]:
    """For each class, its error and its drawing. And the number of the round."""
    classes = labeled_colors(*work.examples(classic.training))
    histories = [kmeans_rounds(colors, classic.k) for colors in classes]
    last = max(map(len, histories)) - 1
    rounds = (
        f"<b>Round {number} of {last}.</b> Lighter colors lie to the right, and bluer ones higher."
        for number in range(last + 1)
    )
    sides = list(map(_side, SIDES, (BLUE, ORANGE), classes, histories))
    return sides, layers.frames(DIAL, rounds)


def _side(name: str, ink: str, colors: Colors, history: list[Floats]) -> list[Layer]:
    drawn, measured = (colors[:: len(colors) // n + 1].astype(float) for n in (DRAWN, MEASURED))
    everything = np.concatenate([drawn, *history]) @ AXES.T
    low, span = everything.min(axis=0), np.ptp(everything, axis=0)
    room = np.array([WIDTH, HEIGHT])
    scale = ((room - 2 * MARGIN) / span.clip(1)).min()

    def place(colors: Floats) -> list[str]:
        points = (colors @ AXES.T - low - span / 2) * scale + room / 2
        return [f"{x:.0f} {y:.0f}" for x, y in points]

    def dots(colors: Floats, radius: int) -> str:
        return "".join(
            f'<circle transform="translate({at})" r="{radius}" fill="{css(color.round())}"/>'
            for at, color in zip(place(colors), colors, strict=True)
        )

    points, ties, words, errors = place(drawn), [], [], []
    places = list(map(place, history))
    for done, centers in enumerate(history, 1):
        at, nearest = places[done - 1], nearest_word(drawn, centers)
        spokes = "".join(
            f"M{at[word]} {point}" for word, point in zip(nearest, points, strict=True)
        )
        trails = "".join(f"M{' '.join(path)}" for path in zip(*places[:done], strict=True))
        ties.append(_svg(f'<path d="{spokes}" stroke="#8889"/>'))
        trail = f'<path d="{trails}" fill="none"/>'
        words.append(_svg(f'<g stroke="{ink}" stroke-width="3">{trail}{dots(centers, 9)}</g>'))
        error = (distances(measured, centers).min(axis=0) ** 2).mean()
        errors.append(layers.large(f"{error:.0f}", f"mean squared distance: {name.lower()}"))
    ground = f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#8882"/>'
    return [
        layers.frames(DIAL, errors),
        layers.frames(DIAL, ties) | {"shape": (HEIGHT, WIDTH)},
        layers.frames("", [_svg(f'{ground}<g stroke="#8888">{dots(drawn, 4)}</g>')]),
        layers.frames(DIAL, words),
    ]


def _svg(body: str) -> str:
    return f'<svg class="layer" viewBox="0 0 {WIDTH} {HEIGHT}">{body}</svg>'
