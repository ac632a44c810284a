"""Files beside the notebook. None is ever written over."""

import os
import re
from base64 import b64encode
from contextlib import suppress
from html import escape
from itertools import count
from pathlib import Path

UPLOADS = Path("pca-uploads")
LARGEST_DOWNLOAD = 50_000_000  # bytes; the link holds the whole file


def is_shared() -> bool:
    """Whether this is a presentation. Its visitors share a folder, so nothing is kept there."""
    return os.environ.get("SERVER_SOFTWARE", "").startswith("voila")


def offer(stem: str, suffix: str, contents: bytes) -> str:
    """Save a file in the current folder, and return HTML that says so and downloads it."""
    name = _safe(stem) + suffix
    outcome = ""
    if not is_shared():
        try:
            path = _saved(Path(), _safe(stem), suffix, contents)
            name = path.name
            outcome = f"Saved {path.absolute()}."
        except OSError as error:
            outcome = f"It could not be saved beside the notebook: {error.strerror}."

    link = "It is too large for a link, so save it from JupyterLab, and use its file browser."
    if len(contents) <= LARGEST_DOWNLOAD:
        address = f"data:application/octet-stream;base64,{b64encode(contents).decode()}"
        link = f'<a download="{name}" href="{address}">Download {name}</a>'
    return f'<div role="status">{escape(outcome)} {link}</div>'


def place_for_upload(name: str, contents: bytes) -> Path:
    """Where this upload lies if it has been kept, or else where it would."""
    stem = _safe(Path(name).stem)
    suffix = re.sub(r"[^\w.]", "", Path(name).suffix)[:10]
    for path in sorted(UPLOADS.glob(f"{stem}*{suffix}")):
        if path.stat().st_size == len(contents) and path.read_bytes() == contents:
            return path
    return UPLOADS / (stem + suffix)


def keep_upload(name: str, contents: bytes) -> Path:
    """Where it now lies. The same upload is kept only once."""
    UPLOADS.mkdir(exist_ok=True)
    hide_from_git(UPLOADS, "*")
    path = place_for_upload(name, contents)
    if path.is_file() and path.read_bytes() == contents:
        return path
    return _saved(UPLOADS, path.stem, path.suffix, contents)


def are_versions(one: str, other: str) -> bool:
    """Whether these paths are of uploads that came under one name, as chem.csv and chem-2.csv."""
    paths = Path(one), Path(other)
    if any(path.parent != UPLOADS for path in paths):
        return False
    return _first_name(paths[0]) == _first_name(paths[1])


def _first_name(path: Path) -> Path:
    """The name that it was uploaded under. A number was added only if that one was taken."""
    first = path.with_stem(re.sub(r"-\d+$", "", path.stem) or path.stem)
    return first if first.is_file() else path


def hide_from_git(folder: Path, pattern: str) -> None:
    """So that `git add .` in a course's folder takes nothing of a reader's own."""
    rules = folder / ".gitignore"
    old = rules.read_bytes() if rules.exists() else b""
    if pattern.encode() not in old.split():
        with rules.open("ab") as file:
            file.write((b"\n" if old[-1:] not in b"\n" else b"") + f"{pattern}\n".encode())


def _safe(stem: str) -> str:
    return re.sub(r"[^\w-]+", "_", stem)[-60:] or "table"


def _saved(folder: Path, stem: str, suffix: str, contents: bytes) -> Path:
    for attempt in count(1):
        path = folder / (f"{stem}-{attempt}{suffix}" if attempt > 1 else stem + suffix)
        with suppress(FileExistsError):
            path.touch(exist_ok=False)
            break
    try:
        path.write_bytes(contents)
    except BaseException:
        path.unlink()  # half a file would pass for a whole one
        raise
    return path
