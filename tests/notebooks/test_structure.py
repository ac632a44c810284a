import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from book.spoken import spoken
from pca_explainer import labs
from tests.chapters import NOTEBOOKS, PATHS, ROOT, code, prose
from tools.claims import CITATION, claims_in, hover_text, linked

CLAIMS = {1: 5, 2: 7, 3: 6, 4: 6, 5: 4, 6: 5, 7: 6, 9: 6, 10: 4, 11: 6}
CLAIMED = claims_in(PATHS)
TOO_PLAIN_TO_CHECK = {"2.1", "7.1"}
every_chapter = pytest.mark.parametrize("chapter", range(len(PATHS)))


@pytest.mark.parametrize("chapter", CLAIMS)
def test_each_claim_has_a_closed_reveal_and_a_check_and_cites_only_earlier_claims(chapter):
    cells, numbers = NOTEBOOKS[chapter].cells, []
    for i, cell in enumerate(cells):
        for claim, rest in re.findall(r"^- \*\*(\d+\.\d)\*\* [^\n]+(.*)", cell.source, re.S | re.M):
            numbers.append(claim)
            proof = re.search(
                r"\n\n  <details><summary>Show</summary>\n\n(.+)</details>", rest, re.S
            )
            assert all(float(other) <= float(claim) for other in CITATION.findall(proof[1])), claim
            assert claim in TOO_PLAIN_TO_CHECK or cells[i + 1].metadata.tags == ["check"]
    assert numbers == [f"{chapter}.{i + 1}" for i in range(CLAIMS[chapter])]
    assert prose(chapter).count("<b>Wait, but…</b>") >= 1
    exercises = [re.search(r'check\("(\w+)"', cell.source)[1] for cell in code(chapter, "exercise")]
    assert exercises == [f"{chapter}a", f"{chapter}b"]
    assert prose(chapter).count("<summary>Hint") == prose(chapter).count("<summary>Solution") == 2


@every_chapter
def test_every_link_has_a_target_and_every_citation_is_a_link(chapter):
    text = re.sub(r"<img [^>]+>", "", prose(chapter))
    links = re.findall(r"\[([^\]\n]+)\]\(([^\s)]*)", text)
    assert PATHS[(chapter + 1) % len(PATHS)].name in [target for _, target in links]
    for target in (target for _, target in links if not target.startswith("https://")):
        name, _, cell = target.partition("#cell-id=")
        assert name in [path.name for path in PATHS], target
        assert not cell or cell in [each.id for each in NOTEBOOKS[int(name[:2])].cells], target
    assert linked(text, CLAIMED) == text  # or else run `make notebooks`
    unlinked = re.sub(r"(?s)```.*?```|\$\$.+?\$\$|\$[^$]+\$", "", CITATION.sub("", text))
    assert not re.findall(
        r"(?i)\b(?:by|claim|see|of) (?:[1-79]|1[01])\.[1-7]\b(?![%°]| °C)", unlinked
    )


def test_claims_and_labs_have_stable_ids_and_plain_hover_text():
    for number, claim in CLAIMED.items():
        assert claim.address.endswith(f"#cell-id=claim-{number.replace('.', '-')}")
        assert not re.search(r'[\\${}"]', hover_text(claim.sentence))
    assert hover_text(CLAIMED["4.1"].sentence) == "If aᵀX is a constant, then aᵀCa = 0."
    assert hover_text(r"$\sin^2\theta \le \sin\theta$") == "sin²θ ≤ sin θ"
    for cell in (cell for chapter in range(13) for cell in code(chapter, "lab")):
        assert cell.id == "lab-" + re.search(r"(?:labs\.|^(?=explore))(\w+)", cell.source)[1]


@every_chapter
def test_cells_are_tagged_and_stored_with_results(chapter):
    assert "widgets" not in NOTEBOOKS[chapter].metadata
    assert prose(chapter).count("<details") == prose(chapter).count("</details>")
    assert not re.search(r"<details[^>]* open", prose(chapter))
    assert not re.search(r"<summary>[^\n]*[*`][^\n]*</summary>", prose(chapter))  # not Markdown
    assert not re.search(r"(left|right) (panel|one|pair)", prose(chapter))  # a phone stacks them
    for count, cell in enumerate(code(chapter), start=1):
        tag = cell.metadata.tags[0]
        assert tag in ("setup", "check", "lab", "exercise")
        assert cell.execution_count == count
        assert bool(cell.outputs) == (tag != "setup")
        assert tag != "check" or len(list(filter(None, cell.source.splitlines()))) <= 6
        for output in cell.outputs:
            assert output.output_type != "error" and output.get("name") != "stderr"
            data = output.get("data", {})
            if tag == "lab" or set(data) - {"text/plain"}:
                assert set(data) == {"text/plain", "image/png", "text/html"}
                assert re.fullmatch(r'(<p>.+</p>)?<img alt="[^"]{80,}" [^<>]+>', data["text/html"])
                assert "hit an error" not in data["text/plain"]


def test_every_lab_is_in_a_chapter():
    shown = {cell.id for chapter in [0, *CLAIMS] for cell in code(chapter, "lab")}
    assert shown == {f"lab-{name}" for name in labs.__all__}


def test_only_chapter_8_imports_matplotlib_or_pandas():
    others = [chapter for chapter in range(len(PATHS)) if chapter != 8]
    script = "\n".join(cell.source for chapter in others for cell in code(chapter))
    script += "\nlabs.units()._repr_mimebundle_(); check('5a', 21)"
    script += "\nimport sys; print(sorted({'matplotlib', 'pandas', 'numpy'} & set(sys.modules)))"
    command = [sys.executable, "-X", "utf8", "-"]
    result = subprocess.run(
        command, input=script, capture_output=True, encoding="utf-8", check=True
    )
    assert result.stdout.splitlines()[-1] == "['numpy']"


def test_the_package_and_its_two_main_labs_load_little():
    script = (
        "import sys, pca_explainer as p; p.labs.dependence()._repr_mimebundle_(); p.labs.units()"
    )
    loaded = subprocess.check_output([sys.executable, "-c", f"{script}; print(*sys.modules)"])
    assert b"pca_explainer.labs" in loaded
    assert not re.findall(rb"\b(pandas|matplotlib|pca_explainer\.own_data)", loaded)


def test_nbval_catches_a_wrong_divisor_in_the_package(tmp_path):
    shutil.copytree(ROOT / "pca_explainer", tmp_path / "pca_explainer")
    shutil.copy(PATHS[0], tmp_path)
    shutil.copy(ROOT / "conftest.py", tmp_path)
    source = tmp_path / "pca_explainer/maths/pca.py"
    right = source.read_text(encoding="utf-8")
    source.write_text(right.replace("s**2 / (n - 1)", "s**2 / n"), encoding="utf-8")
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", PATHS[0].name],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        capture_output=True,
    )
    assert b"1 failed, 4 passed" in result.stdout and b"mismatch 'text/plain'" in result.stdout


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_the_words_for_a_screen_reader_are_up_to_date(path):
    cells = nbformat.read(path, as_version=4).cells
    sources = [cell.source for cell in cells if cell.cell_type == "markdown"]
    assert list(spoken(sources)) == sources  # or else run `make notebooks`


def test_without_the_package_the_first_cell_says_how_to_install_it(tmp_path):
    assert len({code(chapter)[0].source for chapter in range(len(PATHS))}) == 1
    notebook = nbformat.read(PATHS[4], as_version=4)
    hide = "--IPKernelApp.code_to_run=import sys; sys.modules['pca_explainer'] = None"
    with pytest.raises(CellExecutionError):  # which stops Run All
        NotebookClient(notebook, extra_arguments=[hide]).execute(cwd=tmp_path)
    (output,) = notebook.cells[1].outputs
    assert "pip install ." in output.traceback[1] and len(output.traceback) == 3
