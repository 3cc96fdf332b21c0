import segno
from playwright.sync_api import expect

from devkit.server import serve, settle


def test_classroom_mode_shows_its_address_and_explains_the_camera(visit):
    flags = ["--classroom", "--address", "127.0.0.1", "--url", "http://classroom.test:{port}"]
    with serve(*flags) as server:
        address = server.url.replace("127.0.0.1", "classroom.test")
        home = visit("", at=address)
        assert f"open {address}" in server.log.read_text()
        expect(home.get_by_role("img", name=f"QR code for {address}")).to_have_attribute(
            "src", segno.make_qr(address).png_data_uri(scale=8, border=3)
        )
        home.get_by_role("link", name="Skin").last.click()
        home.get_by_role("button", name="Camera").click()
        expect(home.get_by_text("a live camera only on HTTPS sites")).to_be_visible()
        server.wait_until_warm()
        assert "Traceback" not in server.log.read_text()


def test_a_camera_shot_follows_its_visitor_to_the_next_lab(visit):
    page = visit("skin")
    page.get_by_role("button", name="Camera").click()
    shutter = page.get_by_role("button", name="Take photo")
    expect(shutter).to_be_enabled()
    shutter.click()
    expect(page.get_by_role("button", name="Remove this photo")).to_be_visible()
    settle(page)
    page.get_by_role("button", name="Faces").first.click()
    page.get_by_role("menuitem", name="Find faces").click()
    expect(page.get_by_role("heading", name="Find faces")).to_be_visible()
    expect(page.get_by_role("combobox", name="Photo").first).to_have_value("Yours: camera-1.jpg")


def test_a_file_s_name_stays_text(visit):
    name = "![a](x.png) <b>b</b> $c$ :smile: :red[d] www.e.test f@g.test.jpg"
    page = visit("skin")
    page.locator("input[type=file]").first.set_input_files(
        {"name": name.replace("/", ""), "mimeType": "image/jpeg", "buffer": b"junk"}
    )
    alert = page.get_by_role("alert").filter(has_text="is not an image")
    expect(alert).to_be_visible()
    assert name.replace("/", "") in alert.inner_text().replace("\u2060", "")
    assert alert.locator("a, img, b, .katex").count() == 0


def test_a_lab_opens_on_its_own_defaults_and_a_setting_fits_its_data(visit):
    page = visit("eigenfaces?r=150&tab=Download")
    page.get_by_role("button", name="Faces").first.click()
    page.get_by_role("menuitem", name="Recognize").click()
    expect(page.get_by_role("heading", name="Recognize", exact=True)).to_be_visible()
    settle(page)
    assert page.url.endswith("/recognize")
    expect(page.get_by_role("tab", name="Steps")).to_have_attribute("aria-selected", "true")
    for key, rank in {"Home": "39", "End": "40"}.items():
        page.get_by_role("slider", name="Training pictures").first.press(key)
        expect(page.get_by_role("slider", name="Number of eigenfaces").first).to_have_value(rank)
