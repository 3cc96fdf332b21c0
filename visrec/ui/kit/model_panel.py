"""Save the fitted models as text files, and open one again."""

from collections.abc import Callable, Mapping
from contextlib import suppress

import streamlit as st

from visrec.core.classifier import Classifier
from visrec.data.collection.items import Collection
from visrec.errors import InputError
from visrec.models import MAX_MEGABYTES, load_models, model_text
from visrec.ui.kit import page, show
from visrec.ui.kit.text import plain
from visrec.ui.kit.training import listed
from visrec.ui.pickers.files import Drawer, kept_file, pick_file, remove_button
from visrec.ui.server import workspace
from visrec.ui.server.cache import cached
from visrec.ui.server.uploads import File

Check = Callable[[Classifier], object]
"""Raises InputError for a model of another lab."""


@cached("Opening the model")
def open_model(file: File) -> Classifier:
    return load_models(file.data, name=file.name)


def loaded_file(key: str, check: Check) -> File | None:
    """The model file that this visitor opened in the panel, if it is sound. See `open_model`."""
    if file := kept_file(f"{key} model"):
        with suppress(InputError):  # the panel says what is wrong with it
            check(open_model(file))
            return file
    return None


def misfit(file: File, train: Collection, test: Collection) -> str:
    """Why a saved model cannot be scored beside those fitted to `train`, or "" if it can.

    They must agree on which test pictures have a model, or rejecting would count for one alone.
    """
    tested, saved, here = test.classes, set(open_model(file).classes), set(train.classes)
    if saved.isdisjoint(tested or here):
        return "it knows none of the classes that are tested here"
    if extra := [name for name in tested if name in saved and name not in here]:
        return f"it knows {listed(extra)}, which the other methods here were not trained on"
    if missing := [name for name in tested if name in here and name not in saved]:
        return f"it does not know {listed(missing)}"
    return ""


def show_loaded(key: str, file: File, train: Collection, test: Collection) -> None:
    """Name the loaded model and what does not apply to it, beside a button that drops it."""
    words = f"**Loaded** is {plain(file.name)}, exactly as it was saved. "
    words += "It ignores this page's settings, and any picture or person that you add. "
    if reason := misfit(file, train, test):
        words += (
            f"It is not scored, because {plain(reason)}. Scores below are the refined method's."
        )
    else:
        words += "It may have been trained on some of these test pictures."
    with st.container(horizontal=True, vertical_alignment="center"):
        st.info(words)
        files = workspace.current().part(Drawer).files
        remove_button("Stop using it", files, f"{key} model", place="result")


def model_panel(models: Mapping[str, Classifier], *, key: str, check: Check) -> None:
    """A save button for each named model, and an uploader whose file `loaded_file` gives."""
    save, load = st.columns(2, gap="medium", border=True)
    with save:
        st.subheader("Save a model", anchor=False)
        st.markdown(
            "A model is all that a method has learned, in one text file. Open it here another "
            "day, or in Python with `visrec.objects.load_models`."
        )
        with st.container(horizontal=True):
            for name, model in models.items():
                model_button(name, model, key)
    with load, page.reporting():
        st.subheader("Open a model", anchor=False)
        label = "A model that was saved from this lab"
        if file := pick_file(label, f"{key} model", max_megabytes=MAX_MEGABYTES):
            check(model := open_model(file))
            knows = plain(listed(model.classes))
            st.success(
                f"It now answers above, as **Loaded**. It knows {knows}.", icon=":material/check:"
            )


def model_button(name: str, model: Classifier, key: str) -> None:
    file_name = f"{key}-{name.lower()}-model.json"
    show.download(f"{name} model", lambda: model_text(model).encode(), file_name)
