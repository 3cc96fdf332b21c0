"""What a class does in each lab, all at the same moment, with 12 MP photos and the network on.

Each visitor keeps one workspace from lab to lab. An act is timed until the page has answered and
its pictures are fetched, and then until all that it put off is there too.
"""

import base64
import contextlib
import random
import re
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import numpy as np
import psutil

from benchmarks.harness import OPTIONS, Figure, large_collection, large_photo
from devkit.server import Server, patched, serve
from devkit.visitor import Visitor, has_stamp, read_stamp, stamped
from visrec import read_image
from visrec.data import exports, weights
from visrec.data.bundled import SAMPLES
from visrec.data.files import MEGABYTE

TARGETS = {  # seconds for 95% of thirty visitors; more visitors may take four times as long
    "Add five photos on Recognize": 20,
    "Upload to Find faces": 10,
    "Move Find faces' scale": 1,
    "Build three classes of four photos, until the first answer": 15,
    "Open Objects' Lighting tab": 8,
    "Upload to Sky": 4,
    "Move Sky's k": 1,
    "Download a full-size overlay": 8,
}
ADD, FIND, SCALE, BUILD, LIGHT, SKY, MOVE_K, DOWNLOAD = TARGETS
MOVES, PAUSE_SECONDS = 3, (2, 4)
LABS = "recognize", "objects", "finder", "sky", "skin"
ANSWER = "viewer-answer-Classic"
PLACES = "buildings", "indoor", "woods_garden"

Files = list[tuple[str, bytes]]


@dataclass
class Tally:
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    whole: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: list[str] = field(default_factory=list)
    owners: list[bool] = field(default_factory=list)  # of each stamped picture: was it their own?


class Album:
    """Single photos carry their visitor's number. Sets are the same files for all, which saves
    the server nothing: it shares no work on uploads."""

    def __init__(self, visitors: int) -> None:
        def numbered(sample: str) -> list[bytes]:
            photo = large_photo(sample)
            return [exports.jpeg(stamped(photo, number)) for number in range(visitors)]

        def shots(samples: list[str]) -> Files:
            photos = (large_photo(sample, seed=seed) for seed, sample in enumerate(samples))
            return [(f"IMG_{n}.jpg", exports.jpeg(photo)) for n, photo in enumerate(photos)]

        self.groups, self.skies = numbered("people/mexico.webp"), numbered("sky/picosdeeuropa.jpg")
        self.portraits = shots(["people/astronaut.jpg"] * 5)
        self.classes = {
            place: shots([*map(str, sorted((SAMPLES / "scenes" / place).iterdir())[:4])])
            for place in PLACES
        }
        sets = [data for files in (self.portraits, *self.classes.values()) for _, data in files]
        self.megabytes = sum(map(len, [self.groups[0], self.skies[0], *sets])) / MEGABYTE


class Student:
    def __init__(self, server: Server, number: int, album: Album, tally: Tally) -> None:
        self.tab, self.number = Visitor(server.url, "datasets"), number
        self.album, self.tally, self.chance = album, tally, random.Random(number)
        self.fetched: set[str] = set()

    def lesson(self, everyone: threading.Barrier, labs: Sequence[str] = LABS) -> None:
        self.everyone = everyone
        for lab in labs:
            getattr(self, lab)()
        self.tab.disconnect()

    def recognize(self) -> None:
        self.open("recognize", "tab=Add+yourself")
        with self.timing(ADD):
            self.tab.upload_all(self.album.portraits, "Photos of this person", "Me")
        self.expect("You added Me")

    def objects(self) -> None:
        self.open("objects")
        with self.timing(BUILD):
            self.tab.press("Your own…")
            for label, files in self.album.classes.items():
                self.tab.press("Add class", new=label)
                self.tab.upload_all(files, f"Add pictures of {label}")
            self.tab.arrived.clear()
            self.tab.press("Done")
            assert ANSWER in self.tab.arrived
        self.expect("3 classes")
        self.everyone.wait()
        with self.timing(LIGHT):
            self.tab.open_tab("Lighting")
        self.expect("tab=Lighting")

    def finder(self) -> None:
        self.open("find-faces")
        with self.timing(FIND):
            self.tab.upload("IMG_0001.jpg", self.album.groups[self.number])
        self.slide(SCALE, "max-scale", [0.3, 0.35, 0.4, 0.5, 0.55])

    def sky(self) -> None:
        self.open("sky")
        with self.timing(SKY):
            self.tab.upload("IMG_0002.jpg", self.album.skies[self.number])
        self.slide(MOVE_K, "sky-k", [4, 6, 8, 12, 14, 16, 20])

    def skin(self) -> None:
        self.open("skin", "tab=Download")
        with self.timing(DOWNLOAD):
            overlay = self.tab.fetch(self.tab.prepare("Refined overlay"))
        self.tally.owners.append(read_stamp(read_image(overlay)) == self.number)

    def open(self, path: str, query: str = "") -> None:
        self.everyone.wait()
        self.tab.open(path, query)
        self.tab.wait_for_the_rest()
        self.everyone.wait()

    def slide(self, act: str, key: str, values: list[float]) -> None:
        self.everyone.wait()
        for value in self.chance.sample(values, MOVES):
            time.sleep(self.chance.uniform(*PAUSE_SECONDS))
            with self.timing(act):
                self.tab.move_slider(value, key)
            self.expect(f"{key}={value}")

    @contextlib.contextmanager
    def timing(self, act: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        files = self.new_pictures()
        self.tally.seconds[act].append(time.perf_counter() - start)
        self.tab.wait_for_the_rest()
        self.tally.whole[act].append(time.perf_counter() - start)
        self.tally.errors += [f"{act}: {error}" for error in self.tab.errors()]
        if act in (FIND, SKY):
            stamps = [read_stamp(each) for each in map(read_image, files) if has_stamp(each)]
            self.tally.owners += [stamp == self.number for stamp in stamps]
            self.tally.errors += [] if stamps else [f"{act}: the photo was not shown"]

    def new_pictures(self) -> list[bytes]:
        """The JPEGs inside the page's viewers, and the pictures that a browser would fetch."""
        addresses = set(self.tab.pictures()) - self.fetched
        self.fetched |= addresses
        viewers = " ".join(each.json for each in self.tab.find("bidi_component"))
        inside = re.findall(r"data:image/jpeg;base64,([\w+/=]+)", viewers)
        return [*map(self.tab.fetch, addresses), *map(base64.b64decode, inside)]

    def expect(self, words: str) -> None:
        """A time counts for nothing unless the act took effect."""
        if words not in " ".join([self.tab.query, *(e.body for e in self.tab.find("markdown"))]):
            self.tally.errors.append(f"The page does not say: {words}")


def figures() -> Iterator[Figure]:
    visitors, tally = OPTIONS.visitors, Tally()
    album, everyone = Album(visitors), threading.Barrier(visitors)

    def attend(server: Server, number: int) -> None:
        try:
            Student(server, number, album, tally).lesson(everyone)
        except Exception as error:
            tally.errors.append(repr(error))
            everyone.abort()

    with serve("--classroom", "--address", "127.0.0.1") as server:
        server.wait_until_warm()
        peak = _peak_megabytes(server, lambda number: attend(server, number), visitors)

    slack, megabytes = (1, 3000) if visitors <= 30 else (4, 4000)
    network = "on" if weights.is_available() else "OFF"
    yield Figure(f"{visitors} visitors, the network {network}", "median / 95%; 95% whole")
    for act, seconds in tally.seconds.items():
        slow, target = np.percentile(seconds, 95), slack * TARGETS[act]
        whole = np.percentile(tally.whole[act] or [np.nan], 95)
        times = f"{np.median(seconds):.1f} / {slow:.1f} s; {whole:.1f} s"
        yield Figure(act, times, target=f"{target} s", met=bool(slow <= target))
    errors = f"{len(tally.errors)} {''.join(tally.errors[:1])}".strip()
    yield Figure("Errors", errors, target="0", met=not tally.errors)
    strangers = f"{tally.owners.count(False)} of {len(tally.owners)}"
    yield Figure("Pictures that were another's", strangers, "", "0", all(tally.owners))
    yield Figure("Peak memory", f"{peak:,.0f} MB", "", f"{megabytes:,} MB", peak < megabytes)
    yield Figure("… of which the visitors' own files", f"{visitors * album.megabytes:,.0f} MB")
    yield from _alone_with_a_large_set()


def _alone_with_a_large_set() -> Iterator[Figure]:
    pictures = large_collection(2000)
    for lab in "objects", "scenes":
        with serve(command=patched()) as server:
            tab = Visitor(server.url, lab)
            tab.wait_for_the_rest()
            start = time.perf_counter()
            tab.upload("pictures.zip", pictures)
            seconds, what = tab.arrived[ANSWER] - start, f"Alone, 2,000 pictures in /{lab}"
            yield Figure(f"{what}: first answer", f"{seconds:.1f} s", "", "15 s", 0 < seconds <= 15)


def _peak_megabytes(server: Server, visit: Callable[[int], None], visitors: int) -> float:
    """Run every visit at once, and watch the server's memory meanwhile."""
    process, peak = psutil.Process(server.pid), 0
    with ThreadPoolExecutor(visitors) as pool:
        visits = [pool.submit(visit, number) for number in range(visitors)]
        while not all(each.done() for each in visits):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(each.memory_info().rss for each in family))
            time.sleep(0.1)
    return peak / MEGABYTE
