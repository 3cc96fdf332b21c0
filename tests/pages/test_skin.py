import io
import re

import numpy as np
import PIL.Image
import pytest

from devkit.uploads import Upload, own_file, own_photo
from devkit.views import frames_shown
from visrec import read_image, skin
from visrec.data import exports
from visrec.data.bundled import SAMPLES
from visrec.ui.labs.skin import inputs as training
from visrec.ui.labs.skin.inputs import keep_mask
from visrec.ui.labs.skin.tabs.masks import all_files
from visrec.ui.labs.skin.views import VIEW_SIDE, marks
from visrec.ui.labs.skin.work import CUTS, ClassicSkin, RefinedSkin, textbook
from visrec.ui.pickers.photos import Photo

TABS = ["Steps", "Colorspace", "Fairness", "Repair", "Evaluate", "Download"]
UCI_ROWS = "74\t85\t123\t1\r\n73\t84\t122\t1\r\n9\t9\t9\t2\r\n"
UCI_ROWS_MEAN = "122.5000 & 84.5000 & 73.5000"
ARM = np.zeros((60, 80), bool)
ARM[20:40, :50] = True


def photo_of(pixels, name="mine.png"):
    return Photo(name, exports.png(pixels))


def arm_photo(name="arm.png"):
    shades = np.linspace(0.8, 1.2, 80)[:, None]
    pixels = np.where(ARM[..., None], shades * [96, 65, 52], [60, 110, 170])
    return photo_of(pixels.astype(np.uint8), name)


def holding(photo, mask=None):
    uploads = own_photo(photo.name, photo.data)
    if mask is not None:
        uploads.append(Upload(keep_mask, (photo.digest,), {"mask.png": exports.png(mask)}))
    return uploads


def words(app):
    return " ".join(text.value for text in [*app.markdown, *app.caption])


def f1(app, rung):
    return [float(each) for each in re.findall(rf"([\d.]+)</b> {rung} F1", frames_shown(app))]


def test_opens_on_both_results_with_the_threshold_first(open_page):
    app = open_page("skin")
    assert (app.slider[0].label, app.slider[0].value) == ("Classic threshold", 20)
    assert any("203.9919" in formula.value for formula in app.latex)
    assert "from the face that it found" in words(app)
    assert "accepts <b>1 of 10</b>" in frames_shown(app)


def test_a_link_sets_the_threshold_and_reset_puts_it_back(open_page):
    app = open_page("skin", threshold=35)
    assert app.slider[0].value == 35
    next(button for button in app.button if button.label == "Reset settings").click().run()
    assert app.slider[0].value == 20


@pytest.mark.parametrize("tab", TABS)
@pytest.mark.parametrize(("shape", "end"), [((1, 1, 3), 0), ((2, 4000, 3), 1)])
def test_odd_photos_and_extreme_settings_give_a_result(open_page, tab, shape, end):
    photo = photo_of(np.full(shape, (96, 65, 52), np.uint8))
    state = holding(photo, np.ones(shape[:2], bool))
    ends = {"threshold": 100 * end, "repair_share": 100 * end, "cut": [0.05, 0.95][end]}
    app = open_page("skin", state, tab=tab, opacity=float(end), **ends)
    assert not app.error
    assert app.subheader[-1].value == "Try this"


@pytest.mark.parametrize("tab", TABS)
def test_a_black_and_white_photo_gets_a_message_and_the_rest_of_the_page(open_page, tab):
    app = open_page("skin", holding(photo_of(np.zeros((30, 40), np.uint8))), tab=tab)
    assert "black and white" in app.error[0].value
    assert app.subheader[-1].value == "Try this"


def test_fairness_says_what_is_simulated_and_what_was_fitted_on_the_audit(open_page):
    text = words(open_page("skin", tab="Fairness"))
    assert "simulated" in text
    assert "fitted on these same figures" in text
    assert "The swatches now train" in words(
        open_page("skin", tab="Repair", repair="Add the Monk swatches")
    )


def test_evaluate_opens_on_the_line_up_where_the_refined_method_wins(open_page):
    app = open_page("skin", tab="Evaluate")
    assert f1(app, "Refined")[0] > f1(app, "Classic")[0] + 0.2
    assert "model-labelled" in words(app)


def test_one_mask_serves_refit_and_evaluate_and_the_fit_outlasts_its_photo(open_page):
    app = open_page("skin", holding(arm_photo(), ARM), tab="Evaluate", fit_on=training.PHOTO)
    own, unseen = f1(app, "Classic")
    assert own == 1 > unseen
    assert "this very photo" in app.warning[0].value
    app.selectbox(key="photo").select("Line-up").run()
    assert "Trained on arm" in words(app)
    assert not app.warning
    app.selectbox(key="fit-photo").select("Line-up").run()
    assert "Trained on line" in words(app)


@pytest.mark.parametrize(
    ("mask", "cause"), [(ARM.T, "without cropping"), (ARM & False, "too little")]
)
def test_a_bad_mask_names_its_cause_and_the_uci_model_stays(open_page, mask, cause):
    app = open_page("skin", holding(arm_photo(), mask), fit_on=training.PHOTO)
    assert cause in app.error[0].value
    assert any("203.9919" in formula.value for formula in app.latex)


def test_refit_on_a_color_table(open_page):
    table = own_file("color table", "mine.csv", b"B;G;R\n50;60;100\n70;80;120\n")
    app = open_page("skin", table, fit_on=training.TABLE)
    assert any("110.0000 & 70.0000 & 60.0000" in formula.value for formula in app.latex)


@pytest.mark.parametrize("separator", ["\t", ","])
def test_the_uci_file_needs_no_channel_order_but_other_tables_do(open_page, separator):
    def opened(rows):
        table = own_file("color table", "copy.txt", rows.replace("\t", separator).encode())
        return open_page("skin", table, fit_on=training.TABLE)

    assert any(UCI_ROWS_MEAN in formula.value for formula in opened(UCI_ROWS).latex)
    assert "Choose the order" in opened(UCI_ROWS.replace("74", "75")).error[0].value


def test_the_page_asks_about_a_table_and_says_what_it_understood(open_page):
    rows = b"person,R,G,B\n1,.8,.6,.4\n1,.7,.5,.4\n2,.4,.2,.2\n2,.3,.2,.1"
    app = open_page("skin", own_file("color table", "mine.csv", rows), fit_on=training.TABLE)
    assert "Choose the labels" in app.error[0].value
    app.selectbox(key="labels").select(training.NO_LABELS).run()
    assert "Choose the scale" in app.error[0].value
    app.segmented_control(key="scale").set_value("0–1").run()
    assert "0 to 1. 4 of 4 rows are skin" in words(app).replace("\\", "")
    app.selectbox(key="labels").select("person").run()
    app.selectbox(key="skin-label").select("2").run()
    assert any("89.2500 & 51.0000 & 38.2500" in formula.value for formula in app.latex)


def test_the_downloaded_table_is_offered(open_page, as_downloaded):
    assert training.DOWNLOADED not in open_page("skin").selectbox(key="fit-on").options
    as_downloaded("skin", UCI_ROWS.encode())
    app = open_page("skin", fit_on=training.DOWNLOADED)
    assert "its 2 skin rows" in words(app)
    assert any(UCI_ROWS_MEAN in formula.value for formula in app.latex)


def test_the_masks_that_the_sliders_show_are_those_that_download():
    photo = Photo("me.jpg", (SAMPLES / "people/astronaut.jpg").read_bytes())
    classic = marks(ClassicSkin(textbook(), 0), photo, VIEW_SIDE).masks()
    for threshold in 0, 20, 100:
        saved = ClassicSkin(textbook(), threshold).full_mask(photo, photo.full())
        np.testing.assert_array_equal(classic[threshold], saved)
    refined = marks(RefinedSkin(0), photo, VIEW_SIDE).masks()
    for stop in 0, 9, 18:
        saved = RefinedSkin(CUTS[stop]).full_mask(photo, photo.full())
        assert np.mean(refined[stop] == saved) > 0.99


def test_the_zip_holds_full_size_results_and_says_what_it_skipped():
    pixels = read_image(SAMPLES / "people/line-up.webp")
    photos = [photo_of(pixels, "wide.png"), photo_of(pixels[..., 0], "gray.png")]
    methods = [RefinedSkin(0.5), ClassicSkin(textbook(), 30)]
    files = dict(all_files(methods, photos, 0.6))
    assert len(files) == 10
    assert b"black and white" in files["gray-refined-skipped.txt"]

    def picture(name):
        return np.asarray(PIL.Image.open(io.BytesIO(files[name])))

    assert (picture("wide-classic-mask.png") == skin.textbook().segment(pixels, threshold=30)).all()
    assert np.mean(picture("wide-refined-mask.png") == skin.segment(pixels)) > 0.98
    assert (picture("wide-refined-cut-out.png")[..., 3] > 0).sum() == picture(
        "wide-refined-mask.png"
    ).sum()
