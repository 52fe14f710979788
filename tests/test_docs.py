"""The manual stays true to the program."""

import re
from pathlib import Path

import pytest

from algorithms import catalogue

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("algorithm_id", catalogue.MODULES)
def test_the_reference_gives_each_default_and_limit(algorithm_id):
    algorithm = catalogue.find(algorithm_id)
    page = (ROOT / "docs" / "algorithms.md").read_text(encoding="utf-8")
    section = " ".join(page.split(f": `{algorithm_id}`\n")[1].split("\n#")[0].split())
    for parameter in algorithm.parameters:
        default = "" if parameter.default is None else f"={parameter.default}"
        assert f"`{parameter.name}{default}`" in section
    assert f"Up to {algorithm.max_rows:,} training rows" in section


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_python_examples_run(qapp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    names = {}
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, names)
    assert names["run"].result.inertia_ == 4
    assert (tmp_path / "svm.png").stat().st_size > 10_000
