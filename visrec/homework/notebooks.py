"""The starter notebooks. Each is kept in starters/ as Markdown, with a code cell in each fence."""

import json
import re
from pathlib import Path
from typing import Any

from visrec.errors import InputError
from visrec.homework.checker import ASSIGNMENTS

STARTERS = Path(__file__).parent / "starters"
KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def notebook(name: str) -> dict[str, Any]:
    """One assignment in Jupyter's format, version 4."""
    page = (STARTERS / f"{name}.md").read_text(encoding="utf-8")
    cells: list[dict[str, Any]] = []
    for place, text in enumerate(re.split(r"^```.*\n", page, flags=re.MULTILINE)):
        if not text.strip():
            continue
        kind = "code" if place % 2 else "markdown"
        cell = {"cell_type": kind, "id": f"{name}-{len(cells)}", "metadata": {}}
        unrun: dict[str, Any] = {"execution_count": None, "outputs": []} if kind == "code" else {}
        cells.append(cell | unrun | {"source": text.strip().splitlines(keepends=True)})
    return {"cells": cells, "metadata": {"kernelspec": KERNEL}, "nbformat": 4, "nbformat_minor": 5}


def write_notebooks(folder: str | Path) -> dict[Path, bool]:
    """Write each starter that is not there yet. Returns whether each file is new."""
    is_new = {}
    try:
        (folder := Path(folder).expanduser()).mkdir(parents=True, exist_ok=True)
        for name in ASSIGNMENTS:
            path = folder / f"{name}.ipynb"
            is_new[path] = not path.exists()
            if is_new[path]:
                path.write_text(json.dumps(notebook(name), indent=1) + "\n", encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write in {folder}: {error.strerror}. Choose another.") from error
    return is_new
