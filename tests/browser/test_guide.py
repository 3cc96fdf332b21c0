"""The teacher's guide, followed from top to bottom in one visit.

Each demo is a generator. It does one numbered step, and then yields what it saw. The guide's
step must say just that.
"""

import re
from pathlib import Path

import pytest

from devkit.server import patched, serve
from devkit.teacher import Teacher
from tests.browser.demos import classify, faces, foundations, segment

GUIDE = (Path(__file__).parents[2] / "docs/teaching.md").read_text(encoding="utf-8")
DEMOS = segment.DEMOS | classify.DEMOS | faces.DEMOS | foundations.DEMOS


@pytest.fixture
def server(browser, with_network):
    with serve(command=patched()) as started:
        yield started


def test_the_guide_says_what_happens(public_data, visit):
    teacher = Teacher(visit(""), public_data)
    sections = dict(re.findall(r"^## (.+)\n((?:(?!## ).*\n)*)", GUIDE, re.MULTILINE))
    del sections["Presenter mode"]  # it has tests of its own
    assert list(sections) == list(DEMOS)
    for lab, text in sections.items():
        teacher.open(lab)
        steps = re.findall(r"^\d+\. (.+)", text, re.MULTILINE)
        for step, seen in zip(steps, DEMOS[lab](teacher), strict=True):
            assert [each for each in seen or () if each not in step] == [], f"{lab}: {step}"
            assert not teacher.page.locator(".stException").count(), f"{lab}: {step}"
