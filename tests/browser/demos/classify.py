"""The guide's demos of Objects and Scenes."""

from visrec import objects

RUNGS = "Classic", "Refined", "Pretrained"
THINGS = "calculator", "keyboard", "mug"


def objects_demo(t):
    t.pick("From the set")
    t.sees(*(f"{rung}: anjuli" for rung in RUNGS), "reject below")
    yield

    t.slide("Light, in stops", -1.5)
    assert t.reads(r"Classic: \w+ . (\w+)") == "wrong"
    yield ["RGB keeps " + t.reads(r"RGB (\d+%)"), "rg " + t.reads(r"rg (\d+%)")]

    t.tab("Lighting")
    curves = t.chart("object-light")
    assert curves["rg"][0] > curves["RGB"][0] + 0.5
    t.pick("rg")
    yield

    t.press("Reset settings")
    t.choose("Picture of the set", "referee")
    t.sees(*(f"{rung}: unknown" for rung in RUNGS))
    t.tab("Reject")
    t.slide("Strictness", -1)
    t.sees("rejects 0 of 7")
    t.slide("Strictness", 0)
    yield

    t.choose("Pictures", "Staged outfits")
    t.tab("Steps")
    t.sees("3. See where it matched")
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
        t.sees(f"Pretrained: {answer} ★ the answer")
    yield ["All " + t.reads(r"all (\d+) pictures train")]

    t.tab("Evaluate")
    assert int(t.reads(r"Pretrained (\d+) of 12")) >= 10
    t.tab("Download")
    assert objects.load_models(t.download("Pretrained model")).classes == THINGS
    yield


def scenes_demo(t):
    t.pick("From the set")
    t.sees("basketball-court")
    yield [t.reads(r"Classic: (\w+)"), t.reads(r"The (\d+ numbers)")]

    t.sees("= 3 ×")
    yield

    t.slide("Bins a channel", 0)
    t.slide("Bins a channel", 8)
    t.sees("The 768 numbers")
    classic, refined = t.chart("scene-bins").values()
    yield [f"reaches {max(classic):.0%}", f"method's {refined[0]:.0%}"]

    t.press("Reset settings")
    patterns = [rf"{rung}:.*? (?:score|distance) (\S+)" for rung in RUNGS]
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
    yield [t.reads(r"Classic (\d+ of 12)")]


DEMOS = {"Objects": objects_demo, "Scenes": scenes_demo}
