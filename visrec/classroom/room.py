"""One class's posts, in memory, and the rules for who may see and change them.

Every method is told who is asking, and may be called from any thread.
"""

import itertools
import threading
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeVar

from visrec.classroom.posts import (
    Contestant,
    Participant,
    Post,
    Screen,
    SharedPicture,
    State,
    one_line,
    tidy_name,
)
from visrec.data.collection.layout import class_key
from visrec.data.files import MEGABYTE
from visrec.errors import InputError

PICTURES_EACH, PICTURES_IN_ALL, MEGABYTES_IN_ALL = 20, 400, 400
ENTRIES_EACH, ENTRIES_IN_ALL = 2, 100

SomePost = TypeVar("SomePost", bound=Post)


class Room:
    """`on_removal` is called once a picture is gone that a lab or a model may have used."""

    def __init__(self, on_removal: Callable[[], object] = lambda: None) -> None:
        self._posts: dict[int, Post] = {}
        self._numbers = itertools.count(1)  # never used twice, so a late click hits nothing else
        self._lock = threading.RLock()
        self._on_removal = on_removal
        self.teachers_screen: Screen | None = None
        self.teachers_step = 0  # in presenter mode; 0 is the lab's result

    # Reading

    def accepted(self, kind: type[SomePost]) -> list[SomePost]:
        """What everyone may see, oldest first."""
        return self._in_state(kind, "accepted")

    def sent_by(self, member: Participant, kind: type[SomePost]) -> list[SomePost]:
        return [post for post in self._all(kind) if post.sender == member.token]

    def waiting(self, teacher: Participant, kind: type[SomePost]) -> list[SomePost]:
        _check(teacher)
        return self._in_state(kind, "waiting")

    def held_back(self, teacher: Participant) -> list[SharedPicture]:
        _check(teacher)
        return self.for_scoring()

    def for_scoring(self) -> list[SharedPicture]:
        """The held-back pictures, for the server's own use. Only counts may reach a student."""
        return self._in_state(SharedPicture, "held back")

    def files(self, teacher: Participant) -> Iterator[tuple[str, bytes]]:
        """The set as folders of files. One that is withdrawn meanwhile is left out."""
        sides = {"test": self.held_back(teacher), "train": self.accepted(SharedPicture)}
        paths = {
            post.number: f"{side}/{_as_folder(post.name)}/{post.file_name}"
            for side, posts in sides.items()
            for post in posts
            if post.name
        }
        posts = (self._posts.get(number) for number in paths)
        return ((paths[p.number], p.picture.file) for p in posts if isinstance(p, SharedPicture))

    # What everyone can do

    def share(self, member: Participant, post: SharedPicture) -> int:
        """Send a picture to the teacher. Gives its number."""
        name = tidy_name(post.name)
        if not name and not post.result:
            raise InputError("Give the picture a label: say what it shows.")
        with self._lock:
            every, own = self._all(SharedPicture), self.sent_by(member, SharedPicture)
            if any(each.picture.file == post.picture.file for each in own):
                raise InputError("You have already shared this picture.")
            if len(own) >= PICTURES_EACH and not member.is_teacher:
                raise InputError(f"You can share {PICTURES_EACH} pictures. Withdraw one first.")
            held = sum(each.picture.bytes_held for each in [*every, post])
            if len(every) >= PICTURES_IN_ALL or held > MEGABYTES_IN_ALL * MEGABYTE:
                raise InputError(
                    f"The class can hold {PICTURES_IN_ALL} pictures and {MEGABYTES_IN_ALL} MB, "
                    "and is full. The teacher can make room."
                )
            return self._add(member, replace(post, name=name, result=one_line(post.result)))

    def enter(self, member: Participant, post: Contestant) -> int:
        """Send a face-off entry to the teacher. Gives its number."""
        if not (name := tidy_name(post.name)):
            raise InputError("Choose a nickname for the leaderboard.")
        with self._lock:
            own = self.sent_by(member, Contestant)
            if any(each.settings == post.settings for each in own):
                raise InputError("You have already entered these settings.")
            if len(own) >= ENTRIES_EACH and not member.is_teacher:
                raise InputError(f"You can have {ENTRIES_EACH} entries. Withdraw one first.")
            if len(self._all(Contestant)) >= ENTRIES_IN_ALL:
                raise InputError(f"The face-off is full: it takes {ENTRIES_IN_ALL} entries.")
            for other in self.accepted(Contestant):
                if other.name.casefold() == name.casefold() and other.sender != member.token:
                    raise InputError(f"The nickname {name} is taken. Choose another.")
            return self._add(member, replace(post, name=name))

    def remove(self, member: Participant, number: int) -> None:
        """Withdraw a post of one's own. The teacher can remove anyone's."""
        with self._lock:
            if not (post := self._posts.get(number)):
                return
            if post.sender != member.token:
                _check(member)
            del self._posts[number]
        if isinstance(post, SharedPicture) and post.state != "waiting":
            self._on_removal()

    # What only the teacher can do

    def accept(self, teacher: Participant, number: int, label: str | None = None) -> None:
        """Show a waiting post to everyone. `label` corrects a picture's."""
        self._decide(teacher, number, "accepted", label)

    def hold_back(self, teacher: Participant, number: int, label: str | None = None) -> None:
        """Keep a waiting picture for the face-off. One that the class has seen will not do."""
        self._decide(teacher, number, "held back", label)

    def lead(self, teacher: Participant, screen: Screen) -> None:
        _check(teacher)
        self.teachers_screen = screen

    def lead_to_step(self, teacher: Participant, step: int) -> None:
        _check(teacher)
        self.teachers_step = step

    def clear(self, teacher: Participant) -> None:
        _check(teacher)
        with self._lock:
            self._posts.clear()
            self.teachers_screen = None
        self._on_removal()

    def _decide(self, teacher: Participant, number: int, state: State, label: str | None) -> None:
        _check(teacher)
        with self._lock:
            post = self._posts.get(number)
            if not post or post.state != "waiting":  # withdrawn, or a second click
                return
            if isinstance(post, SharedPicture):
                name = self._usual_spelling(tidy_name(post.name if label is None else label))
                if not name and (state == "held back" or not post.result):
                    raise InputError("This picture needs a label. Type one first.")
                post = replace(post, name=name)
            elif state == "held back":
                raise InputError("Only a picture can be held back.")
            del self._posts[number]  # so that the order is that of the decisions
            self._posts[number] = replace(post, state=state)

    def _usual_spelling(self, label: str) -> str:
        """Mug and mug are one class."""
        decided = (post.name for post in self._all(SharedPicture) if post.state != "waiting")
        return next((name for name in decided if class_key(name) == class_key(label)), label)

    def _add(self, member: Participant, post: Post) -> int:
        number = next(self._numbers)
        self._posts[number] = replace(post, number=number, sender=member.token, state="waiting")
        return number

    def _all(self, kind: type[SomePost]) -> list[SomePost]:
        with self._lock:
            return [post for post in self._posts.values() if isinstance(post, kind)]

    def _in_state(self, kind: type[SomePost], state: State) -> list[SomePost]:
        return [post for post in self._all(kind) if post.state == state]


def _check(member: Participant) -> None:
    if not member.is_teacher:
        raise InputError("Only the teacher can do that.")


def _as_folder(label: str) -> str:
    """A name that every system takes for one ordinary folder."""
    return "".join("_" if each in '/\\:*?"<>|' else each for each in label).strip(". ") or "_"
