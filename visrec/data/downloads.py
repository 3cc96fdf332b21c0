"""Fetch the catalog's datasets. This is the only code in visrec that uses the network."""

import contextlib
import logging
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import pooch

from visrec.data.arrays import Progress
from visrec.data.catalog import Dataset, Remote
from visrec.errors import InputError

FOLDER_SETTING = "VISREC_CACHE"
TIMEOUT_SECONDS = 15


def folder() -> Path:
    return Path(os.environ.get(FOLDER_SETTING) or pooch.os_cache("visrec")).expanduser()


def location(dataset: Dataset) -> Path | None:
    """The dataset's file or folder, if all of it has been downloaded."""
    root = folder()
    is_whole = all((root / file.path).is_file() for file in dataset.files)
    return root / dataset.path if is_whole else None


def fetch(dataset: Dataset, progress: Progress = lambda share: None) -> Path:
    """Download what is missing or damaged. A file appears only once its checksum is right."""
    total, done = sum(file.size for file in dataset.files), 0

    def report(received: int) -> None:
        progress(min(1, (done + received) / total))

    with _quiet_pooch():
        for file in dataset.files:
            _fetch_file(file, report)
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


def _fetch_file(file: Remote, report: Callable[[int], None]) -> None:
    import requests

    target, failures = folder() / file.path, []
    for url in file.mirrors:
        host = urlsplit(url).hostname
        downloader = pooch.HTTPDownloader(_Meter(report), 65_536, timeout=TIMEOUT_SECONDS)
        try:
            pooch.retrieve(url, file.sha256, target.name, target.parent, downloader=downloader)
            return
        except requests.HTTPError as error:
            status = getattr(error.response, "status_code", "")
            failures.append(f"{host} answered with error {status}")
        except requests.RequestException:
            failures.append(f"{host} could not be reached, or broke off")
        except ValueError:
            failures.append(f"{host} sent a file with the wrong checksum")
        except OSError as error:
            raise InputError(
                f"{target.name} cannot be saved in {folder()}. Choose a folder that you can "
                f"write to, with --cache or {FOLDER_SETTING}."
            ) from error
    raise InputError(
        f"{target.name} could not be downloaded: {'; '.join(failures)}. If you are offline, "
        "connect and try again. Every lab also works on its bundled samples."
    )


@dataclass
class _Meter:
    """The progress bar interface that pooch expects."""

    report: Callable[[int], None]
    total: int = 0
    received: int = 0

    def update(self, count: int) -> None:
        self.received += count
        self.report(min(self.received, self.total))

    def reset(self) -> None:
        self.received = 0

    def close(self) -> None:
        pass
