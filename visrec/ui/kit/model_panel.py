"""Save the fitted models as text files, and open one again."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

import streamlit as st

from visrec.core.classifier import Classifier
from visrec.errors import InputError
from visrec.models import MAX_MEGABYTES, load_models, model_text
from visrec.ui.kit import page, show
from visrec.ui.kit.text import plain
from visrec.ui.pickers.files import kept_file, pick_file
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


def model_panel(models: Mapping[str, Classifier], *, key: str, check: Check) -> None:
    """A save button for each named model, and an uploader whose file `loaded_file` gives."""
    save, load = st.columns(2, gap="medium", border=True)
    with save:
        st.subheader("Save a model", anchor=False)
        st.markdown(
            "A text file with the classes, settings, learned numbers and threshold. "
            "In Python, `visrec.objects.load_models` opens it."
        )
        with st.container(horizontal=True):
            for name, model in models.items():
                file_name = f"{key}-{name.lower()}-model.json"
                show.download(f"{name} model", partial(_as_bytes, model), file_name)
    with load, page.reporting():
        st.subheader("Open a model", anchor=False)
        label = "A model saved from visrec"
        if file := pick_file(label, f"{key} model", max_megabytes=MAX_MEGABYTES):
            check(model := open_model(file))
            classes = model.classes
            listed = ", ".join(classes[:8]) + ", …" * (len(classes) > 8)
            st.success(f"In use as **Loaded**. It knows {plain(listed)}", icon=":material/check:")


def _as_bytes(model: Classifier) -> bytes:
    return model_text(model).encode()
