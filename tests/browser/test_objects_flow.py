import pytest
from playwright.sync_api import expect

from devkit.server import settle
from devkit.teacher import Teacher
from visrec import objects


def viewer(page, key):
    return page.locator(f".st-key-viewer-{key}")


def lit_share(teacher):
    return (teacher.canvas("bin-pixels")[..., 3] > 0).mean()


def test_objects_follows_the_hand_and_a_bin_lights_its_pixels(visit):
    teacher = Teacher(page := visit("objects"), None)
    answer, picture = viewer(page, "answer-Classic"), viewer(page, "asked-about").locator("img")
    bright = picture.get_attribute("src")
    for label, share in ("Light", 0.2), ("Bins per", 0.4), ("Strictness", 0.1):
        before, address = answer.inner_text(), page.url
        with teacher.dragging(label, share):
            expect(answer).not_to_have_text(before, use_inner_text=True)
            assert picture.get_attribute("src") != bright
            assert page.url == address
            during = answer.inner_text(), viewer(page, "score-Classic").inner_text()
        assert page.url != address
        assert (answer.inner_text(), viewer(page, "score-Classic").inner_text()) == during

    for key in "ArrowLeft", "ArrowRight", "ArrowRight":
        viewer(page, "bin-bars").locator(".pointer").press(key)
        said = float(teacher.reads(r"pixels = ([\d.]+)%"))
        assert 100 * lit_share(teacher) == pytest.approx(said, abs=0.06)
    teacher.press("Favor the center")
    teacher.sees("so the border counts less")


def test_scenes_follows_the_hand_and_a_bin_lights_its_pixels(visit):
    teacher = Teacher(page := visit("scenes"), None)
    with teacher.dragging("Bins per", 0.25):
        teacher.sees("The picture's 12 numbers", "5 of 11")
        assert "channel-bins" not in page.url
    viewer(page, "bin-bars-Red").locator(".pointer").hover(position={"x": 5, "y": 20})
    teacher.sees("have a red value from 0 to 63")
    said = float(teacher.reads(r"or ([\d.]+)%, have"))
    assert 100 * lit_share(teacher) == pytest.approx(said, abs=1)  # of a smaller copy


def test_save_a_model_change_the_settings_and_open_it_again(visit, tmp_path):
    page = visit("objects?tab=Download", viewport={"width": 1366, "height": 1400})
    classic = page.locator(".ranking").first
    saved_ranking = classic.inner_text()
    with page.expect_download() as download:
        page.get_by_role("button", name="Classic model").click()
    download.value.save_as(path := tmp_path / "model.json")
    assert "bowl" in objects.load_models(path).classes

    page.get_by_role("slider", name="Bins per color axis").press("Home")
    expect(classic).not_to_have_text(saved_ranking, use_inner_text=True)
    settle(page)

    page.locator("input[type=file]").last.set_input_files(path)
    expect(page.get_by_text("The model that you opened")).to_be_visible()
    expect(page.locator(".ranking").nth(1)).to_have_text(saved_ranking, use_inner_text=True)


def test_the_report_names_its_set_settings_and_thresholds_and_lists_every_match(visit):
    page = visit("objects?tab=Download&strictness=0.5&color-space=HSV")
    limits = page.locator(".ranking .limit").all_inner_texts()
    with page.expect_download() as download:
        page.get_by_text("Report (HTML)").click()
    report = download.value.path().read_text(encoding="utf-8")
    assert "Trained on Nine things, staged: 7 classes" in report
    assert "Classic: HSV 8×8×8" in report
    for name, limit in zip(("Classic", "Refined"), limits, strict=True):
        assert (
            f"{name} rejects below a threshold of {limit.split()[-1]}, at strictness 0.5" in report
        )
    assert report.count("<th>file</th><th>match</th><th>score</th>") == 2
    assert report.count("<td>yes</td>") + report.count("<td>no</td>") == 88
