"""The guide's demos of Skin and Sky."""

import zipfile

from playwright.sync_api import expect


def skin_demo(t):
    t.slide("Classic threshold", 45)
    yield [t.reads(r"Classic: marks (\d+%)")]

    t.sees("Center the skin colors", "eigen")
    t.tab("Colorspace")
    t.pick("PCA")
    yield

    t.press("Reset settings")
    t.choose("Photo", "Line-up")
    yield [
        "Refined marks " + t.reads(r"Refined: marks (\d+%)"),
        "Pretrained " + t.reads(r"Pretrained: marks (\d+%)"),
    ]

    t.tab("Fairness")
    assert min(t.chart("photo-bands")["Pretrained"][:5]) > 0.6
    darkest = t.chart("fairness-bands")["Classic"][0]
    yield [f"{darkest:.0%} of the darkest", t.reads(r"accepts (\d+ of 10)")]

    t.tab("Repair")
    added = t.chart("repair-bands")["Repaired"][0]
    t.choose("Repair", "Reweight")
    yield [f"band to {t.chart('repair-bands')['Repaired'][0]:.0%}", f"skin to {added:.0%}"]

    t.slide("Their share", 0)
    t.paint("Skin", (0.785, 0.58), (0.785, 0.6))
    assert t.chart("repair-bands")["Repaired"][0] > 0.3
    yield

    t.tab("Steps")
    attention = t.page.locator(".st-key-attention canvas")
    attention.hover(position={"x": 10, "y": 10})
    expect(attention).to_have_attribute("data-patch", "0")
    before = attention.evaluate("(canvas) => canvas.toDataURL()")
    attention.press("ArrowRight")
    expect(attention).to_have_attribute("data-patch", "1")
    assert attention.evaluate("(canvas) => canvas.toDataURL()") != before
    yield

    t.upload(t.data / "skin/hands/images/0_A_hgr2B_id01_1.jpg")
    assert 3 < int(t.reads(r"Pretrained: marks (\d+)% ★ the answer")) < 50
    yield


def sky_demo(t):
    def iou(rung="Classic"):
        return t.reads(rf"{rung}: IoU ([\d.]+)")

    t.choose("Photo", "Hill and islands")
    t.sees("The photo in its 20 words")
    yield [iou()]

    scores = []
    for k in 1, 32:
        t.slide("Colors per class", k)
        scores.append(iou())
    yield ["{}, then {}".format(*scores)]

    t.press("Reset settings")
    t.choose("Photo", "White building")
    t.tab("Words")
    t.sees("All pixels of word Sky")
    yield [f"{iou()}, {iou('Refined')} and {iou('Pretrained')}"]

    t.choose("Photo", "Kitchen, no sky")
    t.sees("Refined: no sky", "Pretrained: no sky")
    yield [t.reads(r"Classic: (\d+%) sky")]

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
