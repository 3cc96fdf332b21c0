"""Fetch every dataset's files from every mirror, and check their sizes and checksums."""

import sys
import tempfile
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import pooch

from visrec.data.catalog import DATASETS, Dataset, Remote
from visrec.data.downloads import fetch_file
from visrec.errors import InputError


def problem(file: Remote, url: str) -> str | None:
    with tempfile.TemporaryDirectory() as folder:
        try:
            fetch_file(replace(file, mirrors=(url,)), Path(folder), lambda received: None)
        except InputError as error:
            return str(error)
        size = (Path(folder) / file.path).stat().st_size
    return None if size == file.size else f"It has {size} bytes, not {file.size}."


def check(datasets: Iterable[Dataset]) -> int:
    """Print a line for each address, and give the number that failed."""
    addresses = [(file, url) for each in datasets for file in each.files for url in file.mirrors]
    failed = 0
    for file, url in addresses:
        found = problem(file, url)
        failed += found is not None
        print(f"FAILED {url}\n       {found}" if found else f"ok     {url}", flush=True)
    print(f"{len(addresses) - failed} of {len(addresses)} addresses are right.")
    return failed


if __name__ == "__main__":
    pooch.get_logger().setLevel("WARNING")
    sys.exit(1 if check(DATASETS.values()) else 0)
