"""Choose the one picture that a lab is asked about: from the collection, or any photo."""

from collections.abc import Mapping
from dataclasses import replace

from visrec.data.collection.items import Collection
from visrec.data.collection.reader import read_collection
from visrec.ui.kit import settings
from visrec.ui.pickers.photos import Photo, add_photos, own_photos, pick_photo, sources
from visrec.ui.server import workspace
from visrec.ui.server.cache import cached
from visrec.ui.server.uploads import File, destination

FROM_SET, PHOTO = "From the set", "Photo"


def pick_query(
    pictures: Collection, photos: Mapping[str, str], label: str, title: str, first: str = ""
) -> Collection | Photo:
    """Gives a collection of one of `pictures`, from the set with this `title`, or a photo.

    It opens on the picture named `first`, if the set has one.
    """
    kinds = [FROM_SET, PHOTO] if pictures else [PHOTO]
    if settings.choice(label, kinds, PHOTO if own_photos() else kinds[0], key="query") == PHOTO:
        return pick_photo(photos)
    names = pictures.names
    name = settings.menu(
        "Picture of the set",
        names,
        first if first in names else None,
        key="picture",
        own=() if pictures.shared else names,
        belongs_to=title,
        label_visibility="collapsed",
    )
    sources(destination(ask_about), name)
    return Collection((pictures.items[names.index(name)],))


def ask_about(files: list[File]) -> None:
    """Add photos to the visitor's album, and make the last the query."""
    add_photos(files)
    if "photo" in workspace.current().next_choices:
        workspace.current().choose("query", PHOTO)


@cached("Reading the photo")
def as_collection(query: Collection | Photo) -> Collection:
    """The query as a collection of one. A photo is reduced like any other, and has no label."""
    if isinstance(query, Collection):
        return query
    read = read_collection({"photo": query.data}, labels={"photo": "photo"})
    return read.with_items(
        replace(item, name=query.name, label="", shared=query.shared) for item in read.items
    )
