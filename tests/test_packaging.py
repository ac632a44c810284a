"""The wheel and the sdist hold all that the package needs, and no file that merely lies near it."""

import gzip
import io
import subprocess
import sys
import tarfile
import zipfile

import pytest

from pca_explainer.data.datasets import DATASETS
from tests.chapters import PATHS, ROOT
from tests.private import MARKS, places_with_secret, planted_copy


def built(project, kind):
    command = [
        sys.executable,
        "-m",
        "hatchling",
        "build",
        f"--target={kind}",
        f"--directory={kind}",
    ]
    subprocess.run(command, cwd=project, check=True, capture_output=True)
    (file,) = (project / kind).iterdir()
    return file


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = planted_copy(tmp_path_factory.mktemp("project"))
    (project / "notebooks/13_exam.ipynb").write_bytes(MARKS)
    return project


@pytest.mark.parametrize("kind", ["wheel", "sdist"])
def test_nothing_private_ships(project, kind):
    assert list(places_with_secret(kind, built(project, kind).read_bytes())) == []


def test_the_search_sees_inside_an_archive_of_any_name():
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a", MARKS)
    assert list(places_with_secret("b", gzip.compress(packed.getvalue()))) == ["b/gzip/a"]


def test_a_wheel_from_the_sdist_has_every_file_of_the_package(project, tmp_path):
    with tarfile.open(built(project, "sdist")) as archive:
        archive.extractall(tmp_path, filter="data")
    (unpacked,) = tmp_path.iterdir()
    shipped = zipfile.ZipFile(built(unpacked, "wheel")).namelist()

    listed = subprocess.check_output(["git", "ls-files", "pca_explainer"], cwd=ROOT, text=True)
    wanted = {name for name in listed.split() if (ROOT / name).exists()}
    wanted |= {f"pca_explainer/notebooks/{path.name}" for path in PATHS}
    wanted |= {f"pca_explainer/data/sets/{name}.csv" for name in DATASETS}
    assert wanted | {"pca_explainer/jupyter/voila.json"} <= set(shipped)
    assert any(name.endswith("templates/pca_explainer/projector.js") for name in shipped)
