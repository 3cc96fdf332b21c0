"""The guide's demos of Objects and Scenes."""

from visrec import objects

RUNGS = "Classic", "Refined", "Pretrained"
THINGS = "calculator", "keyboard", "mug"


def _answer(t, rung):
    return t.page.locator(f".st-key-viewer-answer-{rung} .verdict b").inner_text()


def _score(t, rung):
    return t.page.locator(f".st-key-viewer-score-{rung} b").inner_text().split()[0]


def objects_demo(t):
    t.pick("From the set")
    assert [_answer(t, rung) for rung in RUNGS] == ["flowers", "bowl", "bowl"]
    yield ["{}, {} and {} of 44".format(*(_score(t, rung) for rung in RUNGS))]

    t.sees("Point at a bar", "Where it fails: the backdrop")
    yield [t.reads(r"(\d+%) of the pixels in common")]

    t.choose("Picture of the set", "ball-3")
    assert _answer(t, "Classic") == "ball"
    t.slide("Light, in stops", 2)
    assert _answer(t, "Classic") != "ball" == _answer(t, "Refined")
    yield [t.reads(r"(RGB keeps \d+%)"), "rg " + t.reads(r"rg keeps (\d+%)")]

    t.press("Favor the center")
    yield ["from " + t.reads(r"Color histogram (\d+%)"), t.reads(r"center . (\d+%)")]

    t.press("Reset settings")
    t.pick("From the set")
    t.choose("Picture of the set", "umbrella-2")
    assert [_answer(t, rung) for rung in RUNGS] == ["unknown"] * 3
    t.tab("Reject")
    t.slide("Strictness", 0)
    t.sees("rejects 0 of 16")
    t.slide("Strictness", 10)
    yield

    desk = t.data / "objects/desk"
    t.press("Your own…")
    for thing in THINGS:
        t.type("New class", thing)
        t.press("Add class")
        t.upload(sorted((desk / "train" / thing).iterdir())[::6][:4], inside="[role=dialog]")
    t.press("Done")
    t.pick("Photo")
    for thing, answer in ("mug", "mug"), ("backpack", "unknown"):
        t.upload(min((desk / "test" / thing).iterdir()), place=1)
        assert _answer(t, "Pretrained") == answer
    yield ["All " + t.reads(r"all (\d+) pictures train")]

    t.tab("Evaluate")
    assert int(t.reads(r"Pretrained (\d+) of 12")) >= 10
    t.tab("Download")
    assert objects.load_models(t.download("Pretrained model")).classes == THINGS
    yield


def scenes_demo(t):
    t.pick("From the set")
    t.sees("basketball-court")
    yield [_answer(t, "Classic"), t.reads(r"picture's (\d+ numbers)")]

    t.sees("= 3 ×")
    yield

    t.slide("Bins per channel", 0)
    t.slide("Bins per channel", 8)
    t.sees("768 numbers")
    _, classic, refined = t.chart("scene-bins").values()
    yield [f"reaches {max(classic):.0%}", f"method's {refined[0]:.0%}"]

    t.press("Reset settings")
    patterns = [rf"{rung} .*? (?:score|distance) (\S+)" for rung in RUNGS]
    upright = [t.reads(pattern) for pattern in patterns]
    t.switch("Upside down")
    assert [t.reads(p) == was for p, was in zip(patterns, upright, strict=True)] == [1, 0, 0]
    yield

    t.tab("Evaluate")
    right = [t.reads(rf"{rung} (\d+) of 11") for rung in RUNGS]
    t.switch("Also count the training")
    assert int(t.reads(r"(\d+) of 34 right")) / 34 > int(right[0]) / 11
    yield ["{}, {} and {} of 11".format(*right)]

    t.upload(t.data / "archives/cs558s18_hw4.zip")
    yield [f"{_score(t, 'Classic')} of 12"]


DEMOS = {"Objects": objects_demo, "Scenes": scenes_demo}
