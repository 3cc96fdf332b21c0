"""Fetch the catalog's datasets. Only this module and weights.py go online."""

import contextlib
import functools
import logging
import os
import threading
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from visrec.data.arrays import Progress
from visrec.data.catalog import Dataset, Remote
from visrec.errors import InputError

with warnings.catch_warnings():  # in a notebook, its unused progress bar would ask for ipywidgets
    warnings.filterwarnings("ignore", "IProgress not found")
    import pooch

FOLDER_SETTING = "VISREC_CACHE"
TIMEOUT_SECONDS = 15
RETRIES = 5
BACKOFF_SECONDS = 1.0  # doubled at each retry, unless the server says how long to wait
LONGEST_WAIT_SECONDS = 120
BUSY = (429, *range(500, 600))


@dataclass
class Transfer:
    """Something that is being fetched in the background, or was."""

    share: float = 0
    is_running: bool = True
    error: InputError | None = None


started: dict[Path, Transfer] = {}  # by where it goes
_starting = threading.Lock()


def folder() -> Path:
    return Path(os.environ.get(FOLDER_SETTING) or pooch.os_cache("visrec")).expanduser()


def location(dataset: Dataset) -> Path | None:
    """The dataset's file or folder, if all of it has been downloaded and is undamaged."""
    root = folder()
    is_whole = all(is_intact(root / file.path, file.size, file.sha256) for file in dataset.files)
    return root / dataset.path if is_whole else None


def start(target: Path, fetch: Callable[[Progress], object]) -> None:
    """Fetch in the background, unless that is under way. `started` tells how it goes."""
    download = Transfer()

    def run() -> None:
        try:
            fetch(lambda share: setattr(download, "share", share))
        except InputError as error:
            download.error = error
        finally:
            download.is_running = False

    with _starting:
        if target not in started or not started[target].is_running:
            started[target] = download
            threading.Thread(target=run, daemon=True).start()


def fetch(dataset: Dataset, progress: Progress = lambda share: None) -> Path:
    """Download what is missing or damaged. A file appears only once its checksum is right."""
    total, done = sum(file.size for file in dataset.files), 0

    def report(received: int) -> None:
        progress(min(1, (done + received) / total))

    with _quiet_pooch():
        for file in dataset.files:
            fetch_file(file, folder(), report)
            done += file.size
            report(0)
    return folder() / dataset.path


@contextlib.contextmanager
def _quiet_pooch() -> Iterator[None]:
    """Hold back pooch's line for each file. Downloads may overlap, so each has a filter."""

    def is_warning(record: logging.LogRecord) -> bool:
        return record.levelno >= logging.WARNING

    pooch.get_logger().addFilter(is_warning)
    try:
        yield
    finally:
        pooch.get_logger().removeFilter(is_warning)


def fetch_file(file: Remote, root: Path, report: Callable[[int], object]) -> None:
    """Save a file under `root` from the first mirror that has it. `report` is told the bytes."""
    import requests

    target, failures = root / file.path, []
    downloader = functools.partial(_stream, report)
    for url in file.mirrors:
        try:
            pooch.retrieve(url, file.sha256, target.name, target.parent, downloader=downloader)
            return
        except (requests.RequestException, ValueError) as error:
            failures.append(f"{urlsplit(url).hostname} {_cause(error)}.")
        except OSError as error:
            raise InputError(
                f"{target.name} cannot be saved in {root}: {error.strerror}. Choose a folder that "
                f"you can write to, with --cache or {FOLDER_SETTING}."
            ) from error
    raise InputError(
        f"{target.name} could not be downloaded: {' '.join(dict.fromkeys(failures))} "
        "Every lab also works on its bundled samples."
    )


def _stream(report: Callable[[int], object], url: str, path: str, _: object) -> None:
    """A downloader for pooch, whose own gives up on a busy server at once."""
    import requests
    from urllib3 import Retry

    retry = Retry(
        RETRIES,
        connect=1,
        read=1,
        other=0,
        status_forcelist=BUSY,
        backoff_factor=BACKOFF_SECONDS,
        retry_after_max=LONGEST_WAIT_SECONDS,
        raise_on_status=False,
    )
    with requests.Session() as session, Path(path).open("wb") as file:
        for scheme in ("http://", "https://"):
            session.mount(scheme, requests.adapters.HTTPAdapter(max_retries=retry))
        response = session.get(url, stream=True, timeout=TIMEOUT_SECONDS)
        response.raise_for_status()
        for chunk in response.iter_content(65_536):
            file.write(chunk)
            report(file.tell())


def _cause(error: Exception) -> str:
    import requests

    match error:
        case requests.HTTPError(response=requests.Response(status_code=429)):
            return "is limiting requests (error 429), so try again in a few minutes"
        case requests.HTTPError(response=requests.Response(status_code=status)):
            advice = (
                "so try again later" if status in BUSY else "so the file has moved or is barred"
            )
            return f"answered with error {status}, {advice}"
        case requests.exceptions.SSLError():
            return "has a certificate that this computer does not trust"
        case requests.ConnectionError() | requests.Timeout():
            return "could not be reached. If you are offline, connect and try again"
        case requests.RequestException():
            return "broke off, so try again"
    return "sent a file with the wrong checksum"


def is_intact(path: Path, size: int, sha256: str) -> bool:
    try:
        status = path.stat()
        changed = status.st_mtime_ns, status.st_ctime_ns
        return status.st_size == size and _checksum(path, changed) == sha256
    except OSError:
        return False


@functools.lru_cache(maxsize=4096)
def _checksum(path: Path, changed: tuple[int, int]) -> str:
    """Computed again only once the file has `changed`."""
    return pooch.file_hash(str(path))
