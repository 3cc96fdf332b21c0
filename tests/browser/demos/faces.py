"""The guide's demos of the four face labs."""

from visrec.data.bundled import SAMPLES

ERROR = r"to within ([\d.]+) gray"


def eigenfaces_demo(t):
    t.pick("From the set")
    t.slide("Eigenfaces, r", 1)
    t.slide("Eigenfaces, r", 199)
    assert t.reads(ERROR) == "0.0"
    yield ["199"]

    t.choose("Picture of the set", "s01/06.png")
    t.tab("Evaluate")
    curves = t.chart("held-out")
    assert curves["Test faces"][-1] > 10 > curves["Training faces"][-1]
    yield [t.reads(ERROR)]

    t.tab("Steps")
    t.sees("Subtract the mean", "The eigenfaces", "The spectrum", "The rank-r error")
    yield

    t.tab("Walk")
    t.slide("Eigenface 1", 3)
    yield

    t.tab("Face space")
    t.slide("People", 40)
    yield

    t.pick("Photo")
    t.upload(SAMPLES / "people/grace_hopper.jpg", place=1)
    t.sees("Remove this photo", "Fix the box")
    yield


DEMOS = {"Eigenfaces": eigenfaces_demo}
