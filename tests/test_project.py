import ast
import fnmatch
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest

from visrec.data import bundled

ROOT = Path(__file__).parents[1]
LAYERS = {"errors": 0, "data": 1, "core": 2, "models": 4, "plots": 5, "ui": 6, "__main__": 6}
LABS = 3  # every other name in visrec/
RE_EXPORTS = {
    (ROOT / "visrec/objects/__init__.py", "visrec.models.load_models"),
    (ROOT / "visrec/objects/__init__.py", "visrec.models.save_models"),
}


def nodes(path):
    return ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def imports(path):
    for node in nodes(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("path", sorted((ROOT / "visrec").iterdir()), ids=lambda path: path.name)
def test_imports_point_down(path):
    layer = LAYERS.get(path.stem, LABS)
    for file in [path] if path.suffix == ".py" else path.rglob("*.py"):
        for name in imports(file):
            package, part, *_ = [*name.split("."), ""]
            assert package not in ("cv2", "pickle", "benchmarks", "scripts"), (file, name)
            assert package != "streamlit" or layer == LAYERS["ui"], (file, name)
            if package == "visrec" and (file, name) not in RE_EXPORTS:
                assert LAYERS.get(part, LABS) <= layer, (file, name)


@pytest.mark.parametrize("folder", ["tests", "scripts", "devkit", "pages"])
def test_nothing_depends_on_the_benchmarks(folder):
    for file in (ROOT / folder).rglob("*.py"):
        assert "benchmarks" not in {name.split(".")[0] for name in imports(file)}, file


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for file in (ROOT / "visrec").rglob("*.py"):
        for node in nodes(file):
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(file.relative_to(ROOT).as_posix())
    assert {name: files for name, files in homes.items() if len(files) > 1} == {}


def test_the_library_does_not_load_streamlit():
    code = "import sys; from visrec import faces, objects, recipes, scenes, skin, sky, svd"
    check = f"{code}; print('streamlit' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], cwd=ROOT).strip() == b"False"


def test_the_samples_are_small_and_credited():
    files = [path for path in bundled.SAMPLES.rglob("*") if path.is_file()]
    assert sum(path.stat().st_size for path in files) < 8_000_000
    patterns = [line.split(",")[0] for line in bundled.CREDITS.read_text("utf-8").splitlines()]
    for path in set(files) - {bundled.CREDITS}:
        name = path.relative_to(bundled.SAMPLES).as_posix()
        assert any(fnmatch.fnmatch(name, pattern) for pattern in patterns), name
