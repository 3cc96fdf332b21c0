"""What matters most in a matrix, or in a cloud of points?"""

from visrec.ui.kit import address, page, settings
from visrec.ui.labs.svd import inputs, result, steps, tabs, work
from visrec.ui.labs.svd.lda_steps import lda_steps
from visrec.ui.pickers.homework import check_homework
from visrec.ui.pickers.photos import pick_photo

top, controls = page.lab("svd")

with top:
    topic = settings.choice("Topic", ["SVD", "LDA"], key="topic", label_visibility="collapsed")

if topic == "SVD":
    address.spare("lda-*")
    with controls:
        text, k, photo_k = inputs.pick_matrix_and_ranks()
        picture = pick_photo(inputs.SAMPLES)

    with top:
        with page.reporting():
            result.matrix(text)
        result.compressed(picture)

    match page.tabs("Steps", "Evaluate", "Download"):
        case "Steps":
            with page.reporting():
                steps.matrix_steps(text)
                check_homework("svd", M=work.decompose(text).matrix)
            steps.photo_steps(picture)
        case "Evaluate":
            tabs.evaluate_photo(picture)
            with page.reporting():
                tabs.evaluate_matrix(text)
        case "Download":
            with page.step("The photo", controls=("svd-photo-k",)):
                tabs.download_photo(picture, photo_k)
            with page.step("The matrix", controls=("svd-k",)), page.reporting():
                tabs.download_matrix(text, k)

    page.try_this(
        {
            "The example has three columns, yet rank 2 rebuilds it exactly. Use the last "
            "eigenvector of MᵀM to write one column in terms of the others.": (
                "That eigenvector is a multiple of (3, −1, −1), and M turns it into zero. So the "
                "third column is three times the first, minus the second."
            ),
            "Raise the photo's k until you recognize the astronaut. What does that cost?": (
                "She is clear by k = 20, which takes 7.8% of the storage and leaves an error of "
                "14.3%. Five times the storage buys little but sharper edges."
            ),
            "Load the example with repeated eigenvalues. Why is the closest of rank 1 a tie?": (
                "Both singular values are 3, so neither piece matters more. Any direction in the "
                "plane of their vectors gives a piece with the same error, 3."
            ),
        }
    )
else:
    address.spare("topic", "svd-*", "photo")
    with controls:
        clouds = inputs.pick_clouds()

    found = work.two_classes(clouds)
    with top:
        result.lda(clouds)

    match page.tabs("Steps", "Evaluate", "Download"):
        case "Steps":
            lda_steps(clouds, found)
        case "Evaluate":
            tabs.evaluate_lda(clouds, found)
        case "Download":
            tabs.download_lda(found)

    page.try_this(
        {
            "Lower the correlation to 0. Why does PCA now nearly agree with Fisher?": (
                "Round classes spread equally in every direction. So the widest spread of all the "
                "points is along the line between the means, and that is Fisher's direction too."
            ),
            "Raise class 1 to 500 points. Which way does each boundary move, and why?": (
                "LDA's moves toward the small class, which is now less probable. That of least "
                "squares moves into the large class, because it passes the mean of all points."
            ),
            "Cut both classes to five points, and open Evaluate. What has changed?": (
                "Fisher's direction now rests on ten points, and is about 8° from where it was. "
                "LDA's accuracy on new points falls only a little, from 95.6% to 94.5%."
            ),
        }
    )
