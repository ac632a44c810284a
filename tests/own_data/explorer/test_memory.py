"""One memory: no choice is lost without a word, however a table comes back."""

import gc
import json
import re
import subprocess
import weakref
import zlib
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from IPython.core.interactiveshell import InteractiveShell

from pca_explainer import explore
from pca_explainer.own_data.explorer import analysis
from tests.chapters import page_of, press
from tests.own_data.explorer.steps import captions, choose, upload
from tests.workbooks import xlsx

SOIL = pd.DataFrame(
    np.random.default_rng(0).uniform(1, 9, (40, 3)), columns=["zinc", "iron", "tin"]
)
SOIL = SOIL.round(2)
ROWS = [list(SOIL), *SOIL.to_numpy().tolist()]
CHOICES = "leave_out=[2, 17], z_scores=False"


def csv(frame):
    return frame.to_csv(index=False).encode()


def opened(path="soil.csv"):
    choose(explorer := explore(), path=path)
    return explorer


@pytest.fixture
def yesterday():
    Path("soil.csv").write_bytes(csv(SOIL))
    choose(explorer := opened(), z_scores=False, leave_out="2 17")
    return explorer


@pytest.mark.parametrize("path", ["soil.csv", "./soil.csv"])
def test_the_same_file_opens_as_it_was_left(yesterday, path):
    choose(today := opened(path), arrows=2)
    assert "Your choices for soil.csv are back" in page_of(today)
    assert opened().call == f"explore('soil.csv', {CHOICES}, arrows=2)"


def test_a_call_in_code_starts_afresh_and_overwrites_nothing(yesterday):
    choose(today := explore("soil.csv"), arrows=2)
    assert today.call == "explore('soil.csv', arrows=2)"
    for explorer in (opened(), today):
        press(explorer, "Bring them back")
        assert explorer.call == yesterday.call and "arrows=2" in page_of(explorer)


def test_reset_can_be_undone_at_once_or_the_next_day(yesterday):
    call = yesterday.call
    press(yesterday, "Reset")
    choose(yesterday, keep=3)
    press(today := opened(), "Bring them back")
    press(yesterday, "Undo Reset")
    assert today.call == yesterday.call == call


def test_reset_can_be_undone_for_a_table_in_code_which_is_never_written():
    choose(explorer := explore(SOIL), keep=3, leave_out="3-5")
    press(explorer, "Reset")
    press(explorer, "Undo Reset")
    assert explorer.call == "explore(data, leave_out=[3, 4, 5], keep=3)"
    assert list(Path().iterdir()) == []


def test_each_sheet_keeps_its_own_choices_and_settings():
    Path("a.xlsx").write_bytes(xlsx(One=ROWS, Two=[["Title"], *ROWS], Other=[[*"pq"], *ROWS[1:]]))
    explorer = explore("a.xlsx", sheet="Two", header=2, last_row=30, log="tin", leave_out=3)
    call = explorer.call
    choose(explorer, sheet="One")
    assert explorer.call == "explore('a.xlsx', sheet='One', log=['tin'])"
    choose(explorer, sheet="Other", keep=1)
    choose(explorer, sheet="Two")
    assert explorer.call == opened("a.xlsx").call == call


def test_one_misfit_is_named_and_the_others_hold():
    Path("soil.csv").write_bytes(csv(SOIL))
    choose(explore("soil.csv", log=["zinc", "tin"], codes={"iron": 5}), z_scores=False)
    Path("soil.csv").write_bytes(csv(SOIL.assign(tin=SOIL.tin - 5)))
    explorer = opened()
    assert explorer.call == "explore('soil.csv', codes={'iron': [5]}, log=['zinc'], z_scores=False)"
    assert re.search("Not applied: log=.*tin.*has no logarithm", page_of(explorer))

    choose(explorer, keep=1)
    Path("soil.csv").write_bytes(csv(SOIL))
    press(explorer := opened(), "Bring them back")
    assert "log=['zinc', 'tin']" in explorer.call


@pytest.mark.parametrize("corrected", [SOIL + 1, SOIL.rename(columns={"tin": "Sn"})])
def test_a_corrected_upload_after_a_restart_has_the_choices(corrected):
    upload(first := explore(), "chem.csv", csv(SOIL))
    choose(first, z_scores=False, leave_out="2")
    upload(second := explore(), "chem.csv", csv(corrected))
    assert second.call == "explore('pca-uploads/chem-2.csv', z_scores=False)"
    assert "Not applied: leave_out=[2]" in page_of(second)


def test_lines_that_were_typed_are_not_applied_to_a_file_that_has_grown():
    Path("soil.csv").write_bytes(b"Title\n" + csv(SOIL[:30]))
    choose(opened(), header="2", last_row="32", skip_rows="5", keep=3)
    Path("soil.csv").write_bytes(b"Title\nAnother\n" + csv(SOIL))
    press(explorer := explore(), "Continue with soil.csv")
    assert explorer.call == "explore('soil.csv', keep=3)" and len(explorer.table.values) == 40
    assert "Not applied: header=2, last_row=32, skip_rows=[5]" in page_of(explorer)


def test_the_rows_left_out_stay_the_same_rows_when_a_line_is_set_aside(yesterday):
    choose(yesterday, skip_rows="2")
    np.testing.assert_array_equal(yesterday.table.values, SOIL.drop([0, 1, 16]))


def test_answers_are_kept_and_questions_come_together():
    frame = SOIL.assign(
        age=[99, *np.arange(39) % 12 + 70], name=[f"n{i}" for i in range(39)] + ["Total"]
    )
    upload(explorer := explore(), "a.csv", csv(frame))
    assert {"Keep line 41", "99 is a gap in age"} <= set(captions(explorer))
    press(explorer, "99 is a gap in age")
    press(explorer, "Keep line 41")
    assert len(explorer.table.values) == 39
    upload(tomorrow := explore(), "a.csv", csv(frame))
    assert tomorrow.call == explorer.call and len(eval(explorer.call).table.values) == 39


def test_what_version_0_3_wrote_opens_whole():
    Path("pca-uploads").mkdir()
    Path("pca-uploads/a.xlsx").write_bytes(data := xlsx(One=ROWS, Two=ROWS))
    fingerprint = f"{len(data)}-{zlib.crc32(data):08x}"
    first = {"last_row": 30, "log": ["zinc"], "leave_out": [2], "keep": 3}
    analyses = [
        {"kind": "path", "table": "pca-uploads/a.xlsx", "keywords": x, "fingerprint": fingerprint}
        for x in ({"sheet": "Two", "z_scores": False}, first)
    ]
    analyses.append(
        {"kind": "dataset", "table": "stars", "keywords": {"keep": 1}, "fingerprint": ""}
    )
    Path("pca-explorer.json").write_text(json.dumps({"format": 1, "analyses": analyses}))

    press(explorer := explore(), "Continue with a.xlsx, sheet Two")
    assert explorer.call == "explore('pca-uploads/a.xlsx', sheet='Two', z_scores=False)"
    choose(explorer, sheet="One")
    assert repr(explorer) == repr(explore("pca-uploads/a.xlsx", **first))
    assert choose(explorer, dataset="stars") == repr(explore(dataset="stars", keep=1))


def test_git_takes_no_upload_and_no_choice():
    subprocess.run(["git", "init", "-q"], check=True)
    Path(".gitignore").write_text("*.log")
    upload(explore(), "clinic.csv", csv(SOIL))
    Path("a.log").touch()
    added = subprocess.check_output(["git", "add", "--dry-run", "."], text=True)
    assert added == "add '.gitignore'\n" and Path("pca-explorer.json").exists()


def test_a_presentation_keeps_nothing_and_offers_nothing(yesterday, monkeypatch):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    monkeypatch.setenv("SERVER_SOFTWARE", "voila/0.5")
    explorer = explore()
    assert "Continue" not in "".join(captions(explorer))
    upload(explorer, "clinic.xlsx", xlsx(One=ROWS, Two=ROWS))
    choose(explorer, leave_out="3", sheet="Two")
    choose(explorer, sheet="One")
    press(explorer, "Save factors")
    assert len(explorer.table.values) == 39 and "Download clinic-factors.csv" in page_of(explorer)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_after_an_interrupt_it_does_not_seem_to_be_at_work(monkeypatch):
    explorer = explore(SOIL)

    def interrupt(*_arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(analysis, "pca", interrupt)
        choose(explorer, z_scores=False)
    assert "<progress" not in page_of(explorer) and "was stopped" in page_of(explorer)
    assert "Scree plot" in choose(explorer, keep=1)


def test_running_the_cell_again_lets_go_of_the_old_table_unless_the_reader_holds_it(monkeypatch):
    shell = InteractiveShell.instance()
    request = {"metadata": {"cellId": "one"}, "header": {}}
    monkeypatch.setattr(shell, "kernel", SimpleNamespace(get_parent=lambda: request), raising=False)
    shell.user_ns.update(explore=explore, soil=SOIL)

    def run_the_cell():
        request["header"] = {"msg_id": shell.execution_count}
        return shell.run_cell("explore(soil)", store_history=True).result

    gc.disable()
    try:
        held = run_the_cell()
        values = weakref.ref(run_the_cell().table.values)
        assert values() is not None
        run_the_cell()
        assert values() is None and held.table.values.shape == (40, 3)
    finally:
        gc.enable()
        InteractiveShell.clear_instance()


def test_a_row_left_out_that_a_setting_cuts_off_is_named_and_can_come_back(yesterday):
    call = yesterday.call
    choose(yesterday, last_row="10")
    assert "Not applied: leave_out=[17]" in page_of(yesterday)
    press(yesterday, "Bring them back")
    assert yesterday.call == call


def test_leaving_a_table_that_came_in_code_gives_its_call():
    choose(explorer := explore(SOIL), keep=3, dataset="stars")
    assert "run explore(data, keep=3)" in page_of(explorer)
