"""Redraw the pictures of docs/library.md by running its examples. It needs the network's weights.

python -m scripts.draw_tutorial
"""

import contextlib
import re
import tempfile
from pathlib import Path
from typing import Any

from devkit.cells import run_cell

DOCS = Path(__file__).resolve().parents[1] / "docs"
EXAMPLE = re.compile(r"```python\n(.*?)```\s*(?:!\[[^\]]*\]\((.*?)\))?", re.DOTALL)

if __name__ == "__main__":
    names: dict[str, Any] = {}
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for code, file in EXAMPLE.findall((DOCS / "library.md").read_text(encoding="utf-8")):
            drawn = run_cell(code, names)
            if file:
                drawn.save(DOCS / file, quality=85)
