"""The class's accepted pictures in the pickers: as one set, and one by one."""

from contextlib import suppress
from dataclasses import replace

from visrec.classroom.posts import SharedPicture, as_collection_of
from visrec.data.collection.items import Collection, Item
from visrec.data.collection.layout import Skipped
from visrec.errors import InputError
from visrec.ui.pickers.entry import Entry, Prepare
from visrec.ui.server import lending
from visrec.ui.server.cache import cached, report_progress

OUR_CLASS = "Our class"
NOTE = "These are the pictures that the teacher accepted. A third of each label is for testing."


class ClassEntry(Entry):
    """It holds nothing: each reading asks the room, so a withdrawn picture is gone at once."""

    def read(self) -> Collection:
        lending.borrow()
        pictures = as_collection_of(lending.room.accepted(SharedPicture), test_share=1 / 3)
        if not pictures:
            raise InputError("The class has no pictures now. Choose another set.")
        return replace(pictures, notes=(NOTE,))

    def read_prepared(self, prepare: Prepare | None) -> Collection:
        return _prepared(prepare, self.read()) if prepare else self.read()


def class_sets() -> dict[str, Entry]:
    """Our class, once it has a picture with a label."""
    has_labels = any(post.name for post in lending.room.accepted(SharedPicture))
    return {OUR_CLASS: ClassEntry(is_public=True)} if has_labels else {}


def wall_title(post: SharedPicture) -> str:
    return f"Class {post.number}: {post.name or 'no label'}"


def wall_photos() -> dict[str, int]:
    """The number of each picture on the wall, by its title in the menu."""
    return {wall_title(post): post.number for post in lending.room.accepted(SharedPicture)}


def borrow_file(number: int) -> tuple[str, bytes]:
    """The name and content of a picture on the wall."""
    lending.borrow()
    for post in lending.room.accepted(SharedPicture):
        if post.number == number:
            return post.file_name, post.picture.file
    raise InputError("This picture was just withdrawn. Choose another.")


@cached("Preparing the pictures")
def _prepared(prepare: Prepare, pictures: Collection) -> Collection:
    """Each picture by itself, so that one more accepted costs only that one."""
    items: list[Item] = []
    skipped = []
    for done, item in enumerate(pictures.items, 1):
        if one := _prepared_alone(prepare, Collection((replace(item, is_test=False),))):
            items.append(replace(one, is_test=item.is_test))
        else:
            skipped.append(Skipped(item.name, "no face was found in it"))
        report_progress(done / len(pictures))
    if not items:
        raise InputError("No face was found in the class's pictures. Choose another set.")
    trained = {item.label for item in items if not item.is_test}
    items = [replace(item, is_test=item.is_test and item.label in trained) for item in items]
    return Collection(tuple(items), tuple(skipped), pictures.notes)


@cached("Preparing the pictures")
def _prepared_alone(prepare: Prepare, picture: Collection) -> Item | None:
    with suppress(InputError):
        return prepare(picture).items[0]
    return None
