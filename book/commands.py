"""The other programs that the build runs: Python, Node.js and npm."""

import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

BOOK = Path(__file__).parent
NPM_PACKAGES = BOOK / "node_modules"


def run_command(program: str, *arguments: object, stdin: str = "", cwd: Path = BOOK) -> str:
    """Return what a program prints. If it fails, stop the build with its own words.

    program: "python" for this interpreter, or else a name on PATH.
    arguments: its arguments, as text or paths.
    stdin: the text that it reads.
    cwd: the folder that it runs in.
    """
    executable = sys.executable if program == "python" else shutil.which(program)
    if executable is None:
        sys.exit(f"The build needs {program}, which comes with Node.js. It is not on PATH.")
    words = [str(argument) for argument in arguments]
    result = subprocess.run(
        [executable, *words],
        input=stdin,
        cwd=cwd,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if result.returncode != 0:
        name = " ".join([program, *words[:2]])  # such as "python -m pip"
        sys.exit(f"{result.stdout}{result.stderr}\n{name} failed.")
    return result.stdout


def copy_files(files: Iterable[Path], source: Path, target: Path) -> None:
    """files: as paths from the folder `source`. Each gets the same path from `target`."""
    for file in files:
        (target / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source / file, target / file)


def warn(sentence: str) -> None:
    """Tell whoever runs the build of something that does not stop it."""
    print(sentence, file=sys.stderr)


def run_pip(*arguments: object) -> None:
    """Run this interpreter's pip.

    arguments: what follows `pip` on a command line.
    """
    run_command("python", "-m", "pip", *arguments)


def build_wheel(folder: Path) -> Path:
    """The package as it ships, without any file that merely lies in its folders.

    folder: an empty one, to put it in.
    """
    run_pip("wheel", "--no-deps", f"--wheel-dir={folder}", BOOK.parent)
    return next(folder.glob("*.whl"))


def fetch_npm_packages() -> None:
    """Install what package.json pins into NPM_PACKAGES."""
    run_command("npm", "install", "--no-package-lock", "--ignore-scripts")
