"""Which notebooks a lecturer's repository will hold, and where, so that no link is dead."""

import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from .copies import DEFAULT_FOLDER
from .shipped import PACKAGE, chapters, is_chapter


@dataclass(frozen=True)
class Published:
    """A notebook that can be linked to."""

    file: Path  # where it can be read on this machine
    path: str  # from the top of the repository

    @property
    def clone(self) -> Path | None:
        """The lecturer's clone that holds it. An installed chapter is in none."""
        clone = _clone_holding(self.file)
        is_installed = self.file in chapters() and clone != _clone_holding(Path("notebooks"))
        return None if is_installed or PACKAGE in self.file.parents else clone


def all_published() -> list[Published]:
    """Every notebook of the course, less any that git ignores."""
    notebooks = []
    for file in _course():
        if _git_ignores(file):
            print(f"git ignores notebooks/{file.name}, so it gets no link.", file=sys.stderr)
        else:
            notebooks.append(Published(file, f"notebooks/{file.name}"))
    return notebooks


def published(typed: Path) -> Published:
    """The notebook at this path, or the one of this name in the course.

    It is a ValueError if there is none, or if it will never reach the repository.
    """
    if not typed.is_file():
        for notebook in all_published():
            if notebook.file.name == str(typed):
                return notebook
        raise ValueError(f"there is no file {typed}. Run this in your clone, and give its path.")

    clone = _clone_holding(typed)
    if clone:
        path = typed.resolve().relative_to(clone).as_posix()
        ignored = _git_ignores(typed)
    else:
        path = _path_as_typed(typed)
        ignored = path.startswith(f"{DEFAULT_FOLDER}/")
    if ignored:
        raise ValueError(
            f"git ignores {path}, so a link to it would be dead. Link to a copy that is committed."
        )
    return Published(typed, path)


def _course() -> list[Path]:
    """A clone's own notebooks/, since a lecturer may have changed it, or else the chapters."""
    clone = _clone_holding(Path("notebooks"))
    for top in (clone, Path("."), Path("..")):
        files = sorted(top.glob("notebooks/*.ipynb")) if top else []
        if any(is_chapter(file.name) for file in files):
            return files
    return chapters()


def _clone_holding(file: Path) -> Path | None:
    for folder in file.resolve().parents:
        if (folder / ".git").exists():
            return folder
    return None


def _path_as_typed(typed: Path) -> str:
    """With no clone to go by, the current folder is taken for the top of the repository."""
    if is_chapter(str(typed)):
        return f"notebooks/{typed}"
    if typed.anchor or ".." in typed.parts:
        raise ValueError(f"{typed} is in no clone. Give its path from the repository's top.")
    return typed.as_posix()


def _git_ignores(file: Path) -> bool:
    if PACKAGE in file.parents:
        return False  # an installed chapter stands for the repository's, even in an ignored .venv
    if not shutil.which("git"):
        return DEFAULT_FOLDER in file.resolve().parts
    command = ["git", "check-ignore", "--quiet", "--", file.name]
    return subprocess.run(command, cwd=file.parent, capture_output=True).returncode == 0
