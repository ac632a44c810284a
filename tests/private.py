"""A copy of the project with private files planted in it, and a search for what they hold."""

import base64
import bz2
import gzip
import io
import re
import shutil
import subprocess
import tarfile
import zipfile

from tests.chapters import ROOT

SECRET = b"Zebedee"
MARKS = b"pupil,maths,art\n" + b"".join(
    b"%s %d,%d,%d\n" % (SECRET, i, 40 + i * 7 % 50, 35 + i * 11 % 60) for i in range(25)
)
PLANTED = [
    "marks.csv",
    "book/static/marks.csv",
    "docs/marks.csv",
    "jupyter/projector/marks.csv",
    "notebooks/marks.csv",
    "notebooks/data/private.csv",
    "notebooks/pca-explorer.json",
    "notebooks/pca-uploads/clinic.csv",
    "notebooks/.ipynb_checkpoints/01_variance-checkpoint.ipynb",
    "pca_explainer/marks.txt",
    "pca_explainer/data/sets/marks.csv",
]


def planted_copy(folder):
    """It has no .git and no .gitignore, so that neither can be what keeps a file out."""
    listed = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listed, cwd=ROOT, text=True).splitlines():
        if (ROOT / name).is_file() and name != ".gitignore":
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    for name in PLANTED:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(MARKS)
    return folder


def places_with_secret(name, contents):
    """Archives are known by their content, since ours have names such as .pack."""
    if SECRET in contents:
        yield name
    for inner_name, inner in _parts_of(contents):
        yield from places_with_secret(f"{name}/{inner_name}", inner)


def _parts_of(contents):
    if contents.startswith(b"\x1f\x8b"):
        yield "gzip", gzip.decompress(contents)
    elif contents.startswith(b"BZh"):
        yield "bzip2", bz2.decompress(contents)
    elif contents.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(contents)) as archive:
            yield from ((name, archive.read(name)) for name in archive.namelist())
    elif contents[257:262] == b"ustar":
        with tarfile.open(fileobj=io.BytesIO(contents)) as archive:
            yield from ((x.name, archive.extractfile(x).read()) for x in archive if x.isfile())
    else:
        for picture in re.findall(rb"svg\+xml;base64,((?:[A-Za-z0-9+/]{4})+)", contents):
            yield "picture", base64.b64decode(picture)
