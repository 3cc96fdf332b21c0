"""Thirty visitors at once on the real server, each with a 12 MP photo of their own."""

import random
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import numpy as np
import psutil

from benchmarks.harness import OPTIONS, Figure, large_collection, large_photo
from devkit.server import Server, patched, serve
from devkit.visitor import Visitor, read_stamp, stamped
from visrec import read_image
from visrec.data import exports
from visrec.data.files import MEGABYTE

VISITORS = OPTIONS.visitors
MOVES = 12
PATIENCE_SECONDS = 90  # in place of ten minutes
PAUSE_SECONDS = (2, 4)
SAMPLES = ("people/astronaut.jpg", "people/mexico.webp", "people/grace_hopper.jpg")


@dataclass
class Log:
    uploads: list[float] = field(default_factory=list)
    moves: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    owners: list[bool] = field(default_factory=list)  # was each first picture the visitor's own?


def figures() -> Iterator[Figure]:
    bases = [large_photo(sample) for sample in SAMPLES]
    photos = [exports.jpeg(stamped(bases[n % len(bases)], n)) for n in range(VISITORS)]
    collection = large_collection(2000)
    brief = patched(f"workspace.PATIENCE_SECONDS = {PATIENCE_SECONDS}", warm=True)
    with serve("--classroom", "--address", "127.0.0.1", command=brief) as server:
        server.wait_until_warm()
        yield from lesson("Skin", server, photos)
        yield from lesson("Skin, while one more fits 2,000 pictures", server, photos, collection)


def lesson(
    title: str, server: Server, photos: list[bytes], collection: bytes = b""
) -> Iterator[Figure]:
    def memory() -> float:
        return psutil.Process(server.pid).memory_info().rss / MEGABYTE

    log, before, peak = Log(), memory(), 0.0
    uploaded = threading.Barrier(VISITORS + bool(collection), timeout=300)
    with ThreadPoolExecutor(VISITORS + 1) as pool:
        visits = [
            pool.submit(student, server, n, photos[n], log, uploaded) for n in range(VISITORS)
        ]
        if collection:
            visits.append(pool.submit(collector, server, collection, log, uploaded))
        while not all(visit.done() for visit in visits):
            peak = max(peak, memory())
            time.sleep(0.05)
    log.errors += [repr(visit.exception()) for visit in visits if visit.exception()]
    time.sleep(PATIENCE_SECONDS + 15)
    after, slow = memory(), float(np.percentile(log.moves, 95))

    errors = f"{len(log.errors)} {log.errors[0] if log.errors else ''}".strip()
    yield Figure(f"{title}: errors", errors, target="0", met=not log.errors)
    strangers = f"{log.owners.count(False)} of {len(log.owners)}"
    yield Figure("… results that were not the visitor's own", strangers, "", "0", all(log.owners))
    yield Figure(f"… {VISITORS} uploads at once, the last result", f"{max(log.uploads):.1f} s")
    yield Figure(
        f"… {len(log.moves)} slider moves, median / 95%",
        f"{np.median(log.moves):.2f} s / {slow:.2f} s",
        target="95% within 1 s",
        met=slow <= 1,
    )
    yield Figure(
        "… memory before / peak / once their work has expired",
        f"{before:.0f} / {peak:.0f} / {after:.0f} MB",
        target="under 3,000 MB, then back",
        met=peak < 3000 and after < before + 150,
    )


def student(
    server: Server, number: int, photo: bytes, log: Log, uploaded: threading.Barrier
) -> None:
    chance = random.Random(number)
    visitor = Visitor(server.url, "skin")
    start = time.perf_counter()
    visitor.upload("IMG_0001.jpg", photo)  # the same name for all, as on real phones
    log.uploads.append(time.perf_counter() - start)
    uploaded.wait()
    for threshold in chance.sample(range(21, 60), MOVES):
        time.sleep(chance.uniform(*PAUSE_SECONDS))
        start = time.perf_counter()
        visitor.move_slider(threshold)
        log.moves.append(time.perf_counter() - start)
        was_heard = f"threshold={threshold}" in visitor.query
        log.errors += visitor.errors() + ([] if was_heard else ["The slider was not heard."])
        log.owners.append(read_stamp(read_image(visitor.fetch(visitor.pictures()[0]))) == number)
    visitor.disconnect()


def collector(server: Server, collection: bytes, log: Log, uploaded: threading.Barrier) -> None:
    visitor = Visitor(server.url, "scenes")
    uploaded.wait()
    visitor.upload("pictures.zip", collection)
    log.errors += visitor.errors()
    visitor.disconnect()
