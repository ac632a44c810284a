"""The README and docs/: their examples run, and their links land."""

import re
import shlex

import pytest

from pca_explainer import cli
from tests.chapters import NOTEBOOKS, ROOT, assert_legible, moved
from tests.examples import run_examples, write_readers_files
from tools.record_release import EXAMPLE

PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
}
LINKS_COMMANDS = re.findall(r"(?m)^pca-explainer (links .*)", "".join(PAGES.values()))


@pytest.fixture(autouse=True)
def in_a_readers_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_readers_files(tmp_path)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if EXAMPLE.search(PAGES[page])], ids=lambda page: page.name
)
def test_a_pages_examples_run_with_only_their_own_imports(page):
    run_examples(EXAMPLE.findall(PAGES[page]), {})


def test_the_lab_that_the_manual_builds(tmp_path):
    lab = run_examples(EXAMPLE.findall(PAGES[ROOT / "docs/build-a-lab.md"]), {})["lab"]
    assert (tmp_path / "outlier.pdf").read_bytes().startswith(b"%PDF")
    assert_legible(lab.figure())
    assert "66.2%" in moved(lab, outlier=0)[-1].text
    assert moved(lab, outlier=1000)[1].values[3] > 0.9


@pytest.mark.parametrize("command", LINKS_COMMANDS)
def test_the_commands_that_print_links(command, tmp_path, capsys):
    (tmp_path / "week3").mkdir()
    (tmp_path / "week3/mine.ipynb").touch()
    cli.main(shlex.split(command, comments=True))
    assert "](https://" in capsys.readouterr().out


def anchors_of(text):
    """As GitHub makes them from headings."""
    headings = re.findall(r"(?m)^#+ (.*)", text)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_has_its_target(page):
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", PAGES[page])
    for address in re.findall(r"\]\((?!https://)([^)\s]+)\)", prose):
        file, _, anchor = address.partition("#")
        target = (page.parent / file).resolve() if file else page
        assert target.exists(), address
        assert not anchor or anchor in anchors_of(PAGES[target]), address


def test_the_lecture_plans_vote_on_the_chapters_own_questions():
    plans = PAGES[ROOT / "docs/teaching.md"]
    votes = re.findall(r"(?m)^\| \d+–\d+ \| [^|]+\| `(\d+)_\w+\.html#present=([\w-]+)", plans)
    assert len(votes) == len(re.findall(r"(?m)^\| \d+–\d+ \|", plans)) > 10
    for chapter, cell_id in votes:
        (cell,) = (cell for cell in NOTEBOOKS[int(chapter)].cells if cell.id == cell_id)
        assert 'class="question"' in cell.source
