import json
import re

import PIL.Image
import pytest

from devkit.cells import run_cell
from visrec import homework
from visrec.homework.checker import assignment, question
from visrec.homework.notebooks import notebook
from visrec.ui.server.launcher import main


def code_cells(name):
    cells = notebook(name)["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def filled_in(cell):
    """The step's own solution calls classic.py. It takes the place of the blank."""
    if not (
        blank := re.search(r'def \w+(\(.*\)):\n    return \.\.\.\s+visrec.check\((".+?")', cell)
    ):
        return cell
    return cell.replace("return ...", f"return question({blank[2]}).solve{blank[1]}")


@pytest.mark.parametrize("name", homework.ASSIGNMENTS)
def test_filled_in_it_passes_every_check_and_ends_on_a_picture(name):
    names = {"question": question}
    _, *verdicts, picture = [run_cell(filled_in(cell), names) for cell in code_cells(name)]
    assert [each.name for each in verdicts if each] == [q.name for q in assignment(name).questions]
    assert isinstance(picture, PIL.Image.Image)
    assert len(picture.getcolors(2**24)) > 3


def test_the_scenes_notebook_gets_the_low_score_that_it_warns_of(capsys):
    names = {"question": question}
    for cell in code_cells("scenes"):
        run_cell(filled_in(cell), names)
    assert "3 of 11 right" in capsys.readouterr().out
    assert "3 of the 11" in json.dumps(notebook("scenes"))


@pytest.mark.parametrize("name", homework.ASSIGNMENTS)
def test_blank_it_fails_every_check(name):
    names = {}
    _, *verdicts = [run_cell(cell, names) for cell in code_cells(name)[:-1]]
    assert all(not each and "blank" in each.message for each in verdicts)


def test_the_command_writes_them_and_spares_a_students_work(tmp_path, capsys):
    folder = tmp_path / "new" / "höme work"
    main(["homework", str(folder)])
    assert json.loads((folder / "svd.ipynb").read_text()) == notebook("svd")
    (folder / "svd.ipynb").write_text("mine")
    (folder / "sky.ipynb").unlink()
    main(["homework", str(folder)])
    assert (folder / "svd.ipynb").read_text() == "mine"
    assert len(list(folder.iterdir())) == 6
    assert re.search(r"Kept .*svd.ipynb", capsys.readouterr().out)
    with pytest.raises(SystemExit, match="Cannot write in"):
        main(["homework", str(folder / "svd.ipynb")])
