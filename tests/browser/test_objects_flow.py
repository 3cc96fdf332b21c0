from playwright.sync_api import expect

from devkit.server import settle
from visrec import objects


def test_save_a_model_change_the_settings_and_open_it_again(visit, tmp_path):
    page = visit("objects?tab=Download", viewport={"width": 1366, "height": 1400})
    classic = page.locator(".ranking").nth(1)
    saved_ranking = classic.inner_text()
    with page.expect_download() as download:
        page.get_by_role("button", name="Classic model").click()
    download.value.save_as(path := tmp_path / "model.json")
    assert "anjuli" in objects.load_models(path).classes

    page.get_by_role("button", name="More classic settings").click()
    page.get_by_role("slider", name="Bins of red").press("Home")
    expect(classic).not_to_have_text(saved_ranking, use_inner_text=True)
    page.keyboard.press("Escape")
    settle(page)

    page.locator("input[type=file]").last.set_input_files(path)
    expect(page.get_by_text("Loaded:")).to_be_visible()
    expect(page.locator(".ranking").first).to_have_text(saved_ranking, use_inner_text=True)


def test_the_report_names_its_set_settings_and_thresholds_and_lists_every_match(visit):
    page = visit("objects?tab=Download&strictness=0.5&color-space=HSV")
    limits = page.locator(".ranking .limit").all_inner_texts()
    with page.expect_download() as download:
        page.get_by_text("Report (HTML)").click()
    report = download.value.path().read_text(encoding="utf-8")
    assert "Trained on Outfits: 9 classes" in report
    assert "Classic: HSV 8×8×8" in report
    for name, limit in zip(("Refined", "Classic"), limits, strict=True):
        assert (
            f"{name} rejects below a threshold of {limit.split()[-1]}, at strictness 0.5" in report
        )
    assert report.count("<th>file</th><th>match</th><th>score</th>") == 2
    assert report.count("<td>yes</td>") + report.count("<td>no</td>") == 40
