"""What do SVD and LDA do to a matrix I can read?"""

from visrec.ui.kit import page, settings
from visrec.ui.labs.svd import lda, matrix, photo
from visrec.ui.pickers.photos import pick_photo

SAMPLES = {
    "Astronaut": "people/astronaut.jpg",
    "Rocket": "sky/rocket.jpg",
    "Sunset": "sky/sunset.jpg",
}

result, controls = page.lab("svd")

with result:
    topic = settings.choice("Topic", ["SVD", "LDA"], key="topic", label_visibility="collapsed")

if topic == "SVD":
    with controls:
        k = settings.steps("Rank k", photo.RANKS, 1, key="svd-k")
        text = matrix.pick_matrix()
        picture = pick_photo(SAMPLES)

    with result:
        with page.reporting():
            matrix.result(text, k)
        photo.result(picture, k)

    with page.reporting():
        match page.tabs("Steps", "Evaluate", "Download"):
            case "Steps":
                matrix.steps(text, k)
            case "Evaluate":
                photo.evaluate(picture)
                matrix.evaluate(text, k)
            case "Download":
                photo.downloads(picture, k)
                matrix.downloads(text, k)

    page.try_this(
        "The example has three columns, yet rank 2 rebuilds it exactly. Use the last "
        "eigenvector of MᵀM to write one column in terms of the others.",
        "Raise k until you recognize the photo, then until you see no loss. What does each cost?",
        "Load the matrix with repeated eigenvalues. Why is no one rank-1 approximation the best?",
    )
else:
    with controls:
        sizes = (
            settings.slider("Points in class 0", 5, 500, 100, key="lda-size-0", step=5),
            settings.slider("Points in class 1", 5, 500, 100, key="lda-size-1", step=5),
        )
        spread = settings.slider("Spread", 0.2, 3.0, 1.5, key="lda-spread", step=0.1)
        correlation = settings.slider("Correlation", -0.95, 0.95, 0.85, key="lda-rho", step=0.05)
        clouds = lda.Clouds(sizes, spread, correlation)

    with result:
        lda.result(clouds)

    match page.tabs("Steps", "Evaluate", "Download"):
        case "Steps":
            lda.steps(clouds)
        case "Evaluate":
            lda.evaluate(clouds)
        case "Download":
            lda.downloads(clouds)

    page.try_this(
        "Lower the correlation to −0.85. Why does PCA suddenly do almost as well as Fisher?",
        "Make one class ten times the other. Which way does each boundary move, and why?",
        "Cut both classes to five points. How far can you trust the direction?",
    )
