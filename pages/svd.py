"""What do SVD and LDA do to a matrix I can read?"""

from visrec import svd
from visrec.ui.kit import address, page, settings
from visrec.ui.labs.svd import inputs, result, steps, tabs
from visrec.ui.pickers.photos import pick_photo

top, controls = page.lab("svd")

with top:
    topic = settings.choice("Topic", ["SVD", "LDA"], key="topic", label_visibility="collapsed")

if topic == "SVD":
    address.spare("lda-*")
    with controls:
        k = settings.steps("Rank k", inputs.RANKS, 1, key="svd-k")
        text = inputs.pick_matrix()
        picture = pick_photo(inputs.SAMPLES)

    with top:
        with page.reporting():
            result.matrix(text, k)
        result.compressed(picture, k)

    with page.reporting():
        match page.tabs("Steps", "Evaluate", "Download"):
            case "Steps":
                steps.svd_steps(text, k)
            case "Evaluate":
                tabs.evaluate_photo(picture)
                tabs.evaluate_matrix(text, k)
            case "Download":
                tabs.download_photo(picture, k)
                tabs.download_matrix(text, k)

    page.try_this(
        "The example has three columns, yet rank 2 rebuilds it exactly. Use the last "
        "eigenvector of MᵀM to write one column in terms of the others.",
        "Raise k until you recognize the photo, then until you see no loss. What does each cost?",
        "Load the matrix with repeated eigenvalues. Why is no one rank-1 approximation the best?",
    )
else:
    address.spare("topic", "svd-*", "photo")
    with controls:
        clouds = inputs.pick_clouds()

    found = svd.compare(*svd.draw_classes(*clouds))
    with top:
        result.lda(found)

    match page.tabs("Steps", "Evaluate", "Download"):
        case "Steps":
            steps.lda_steps(found)
        case "Evaluate":
            tabs.evaluate_lda(clouds, found)
        case "Download":
            tabs.download_lda(found)

    page.try_this(
        "Lower the correlation to 0. Why does PCA now nearly agree with Fisher, but not at −0.85?",
        "Make one class ten times the other. Which way does each boundary move, and why?",
        "Cut both classes to five points. How far can you trust the direction?",
    )
