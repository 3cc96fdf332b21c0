"""The guide's demos of Skin and Sky."""

import zipfile

_MARKED = r"{} \D*(\d+%) marked as skin"


def _climb(t, *ideas):
    """The ladder's score after each of these ideas."""
    t.press("Smoothing")
    return [t.reads(rf"{idea} [▲▼] ([\d.]+)") for idea in ideas]


def skin_demo(t):
    t.slide("Classic threshold", 45)
    yield [t.reads(_MARKED.format("Classic"))]

    t.sees("Center the skin colors", "eigen")
    t.tab("Colorspace")
    t.pick("PCA")
    t.sees("Minus the mean")
    yield

    t.press("Reset settings")
    t.choose("Photo", "Line-up")
    yield [
        "Refined marks " + t.reads(_MARKED.format("Refined")),
        "Pretrained " + t.reads(_MARKED.format("Pretrained")),
    ]

    t.tab("Fairness")
    assert min(t.chart("photo-bands")["Pretrained"][:5]) > 0.6
    darkest = t.chart("fairness-bands")["Classic"][0]
    yield [f"{darkest:.0%} of the darkest", t.reads(r"accepts (\d+ of 10)")]

    t.tab("Repair")
    added = t.chart("repair-bands")["Repaired"][0]
    t.choose("Repair", "Reweight")
    yield [f"band to {t.chart('repair-bands')['Repaired'][0]:.0%}", f"skin to {added:.0%}"]

    t.slide("Share of these colors", 0)
    t.paint("Skin", (0.785, 0.58), (0.785, 0.6))
    assert t.chart("repair-bands")["Repaired"][0] > 0.3
    yield

    t.tab("Steps")
    yield _climb(t, "Colors of all skin tones", "Smoothing")

    before = t.canvas("attention")
    t.page.locator(".st-key-viewer-attention .pointer").hover(position={"x": 10, "y": 10})
    assert (t.canvas("attention") != before).any()
    yield

    t.upload(t.data / "skin/hands/images/0_A_hgr2B_id01_1.jpg")
    assert 3 < int(t.reads(_MARKED.format("Pretrained ★ the answer"))[:-1]) < 50
    yield


def sky_demo(t):
    def iou(rung="Classic"):
        return t.reads(rf"{rung} \D*([\d.]+) overlap")

    t.choose("Photo", "Hill and islands")
    t.sees("Round 0 of", "20 words")
    yield [iou()]

    scores = []
    for k in 1, 32:
        t.slide("Colors per class", k)
        scores.append(iou())
    yield ["{}, then {}".format(*scores)]

    t.press("Reset settings")
    t.choose("Photo", "White building")
    t.tab("Words")
    t.sees("Sky 8 has")
    yield [f"{iou()}, {iou('Refined')} and {iou('Pretrained')}"]

    t.choose("Photo", "Kitchen, no sky")
    assert t.reads(r"Refined \D*?(No sky) Pretrained \D*?No sky")
    yield [t.reads(r"Classic \D*(\d+%) is sky")]

    t.tab("Steps")
    yield _climb(t, "Texture and place", "A second look", "The whole photo")

    t.choose("Photo", "Hill and islands")
    t.paint("Sky", (0.2, 0.1), (0.8, 0.1))
    t.paint("Not sky", (0.2, 0.8), (0.8, 0.8))
    t.sees("Trained on your labels on 1 photo")
    assert float(iou("Pretrained")) > 0.9
    t.paint("Not sky", (0.2, 0.2), (0.8, 0.2))
    assert float(iou("Pretrained")) < 0.9  # a stroke decides, even against the network
    t.press("Remove")
    t.sees("Trained on 3 samples")
    yield

    t.upload(t.data / "archives/cs558s18_hw4.zip")
    t.upload(t.data / "sky/painted/sky_train_white.jpg", place=1)
    t.sees("sky_train_white.jpg on sky_train.jpg")
    t.tab("Download")
    with zipfile.ZipFile(t.download("test results")) as results:
        assert "sky_test4-classic-mask.png" in results.namelist()
        assert "sky_train-classic-mask.png" not in results.namelist()
    yield


DEMOS = {"Skin": skin_demo, "Sky": sky_demo}
