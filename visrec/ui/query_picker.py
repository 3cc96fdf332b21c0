"""Choose the one picture to classify: a test picture of the collection, or any photo."""

from collections.abc import Mapping
from dataclasses import replace

import streamlit as st

from visrec.data.collection import Collection
from visrec.data.collection_reader import read_collection
from visrec.ui import settings
from visrec.ui.cache import cached
from visrec.ui.photos import Photo, own_photos, pick_photo


def pick_query(collection: Collection, photos: Mapping[str, str]) -> Collection:
    """Draw the picker; gives a collection of that one picture. `photos` as for `pick_photo`."""
    kinds = ["Test picture", "Photo"] if collection.test else ["Photo"]
    if settings.choice("Classify", kinds, kinds[-1 if own_photos() else 0], key="query") == "Photo":
        return _as_collection(pick_photo(photos))
    names = collection.test.names
    name = st.selectbox("Test picture", names, label_visibility="collapsed")
    return Collection((collection.test.items[names.index(name)],))


@cached("Reading the photo")
def _as_collection(photo: Photo) -> Collection:
    """A photo, reduced just as the training pictures were."""
    name = "photo"
    read = read_collection({name: photo.data}, labels={name: "Your photo"})
    return read.with_items(
        replace(item, name=photo.name, shared=photo.shared) for item in read.items
    )
