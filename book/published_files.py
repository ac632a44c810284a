"""Keeps a page's code, during the build, from every file that is not published or installed.

A lab's picture holds its data, so a lab on a private file would publish that file.
"""

import os
import site
import sys
import sysconfig
import tempfile
import tomllib
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
SHIPPED = PROJECT["tool"]["hatch"]["build"]["include"]
# Where libraries find their fonts, time zones and the like.
SYSTEM = ["/usr/share", "/usr/lib", "/usr/local/share", "/etc", "/dev", "/proc", "/sys"]
SYSTEM += ["/System", "/Library", os.environ.get("WINDIR", "")]
MATPLOTLIB_AT_HOME = [".matplotlib", ".cache/matplotlib", ".config/matplotlib"]
READS_A_FILE = {"open", "sqlite3.connect"}


def refuse_other_files(*folders: Path) -> None:
    """From now on, in this process. folders: those that hold only what is published."""
    installed = [*sysconfig.get_paths().values(), site.getusersitepackages()]
    libraries = [path for path in installed if path not in (sys.prefix, sys.base_prefix)]
    at_home = [Path.home() / name for name in MATPLOTLIB_AT_HOME]
    others = [Path(path) for path in [*libraries, *SYSTEM] if path]
    allowed = [path.resolve() for path in [*folders, *at_home, *others]]
    ours = [ROOT / "book", ROOT / "pca_explainer"]

    def check(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in READS_A_FILE or isinstance(arguments[0], int):
            return
        path = Path(os.fsdecode(arguments[0])).resolve()
        is_ours = any(map(path.is_relative_to, ours)) and _is_part_of_package(path)
        if path.is_file() and not is_ours and not any(map(path.is_relative_to, allowed)):
            raise FileNotFoundError(f"There is no file {path.name!r}.")

    tempfile.tempdir = str(folders[0])
    sys.addaudithook(check)


def _is_part_of_package(path: Path) -> bool:
    if path.suffix in (".py", ".pyc", ".js", ".css"):
        return True
    return f"/{path.relative_to(ROOT).as_posix()}" in SHIPPED
