"""The Python that the book's pages share: Pyodide, NumPy, ipywidgets and this project."""

import gzip
import json
import shutil
import tempfile
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from .assets import fingerprint
from .commands import BOOK, NPM_PACKAGES, build_wheel, run_command, run_pip

PYODIDE = NPM_PACKAGES / "pyodide"
FOR_PYODIDE = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
IN_THE_BROWSER = [
    "__init__",
    "as_in_browser",
    "kernel",
    "overflow",
    "readers_code",
    "samples",
    "stand_ins",
    "statements",
    "tables",
]
# Parts of the package that need Jupyter or pandas.
NEVER_IN_THE_BROWSER = ["cli", "jupyter", "notebooks", "own_data/explorer", "own_data/reading"]
# What only tests, type checkers, compilers and terminals read.
UNUSED = ["tests", "__pycache__", "*.pyi", "*.pxd", "*.a", "RECORD", "include", "f2py", "_examples"]
UNUSED_IN_STANDARD_LIBRARY = ["pydoc_data", "_pyrepl", "wsgiref", "xmlrpc"]


def download_for_pyodide(folder: Path, *requirements: str) -> None:
    """Download wheels that Pyodide can load, without what they depend on.

    folder: where to put them.
    requirements: what to ask pip for.
    """
    options = ["--no-deps", "--only-binary=:all:", *FOR_PYODIDE, f"--dest={folder}"]
    run_pip("download", *options, *requirements)


def fetch_wheels(folder: Path) -> None:
    """Download the wheels that requirements.txt pins.

    folder: where to put them.
    """
    download_for_pyodide(folder, "-r", "requirements.txt")


def build_runtime(assets: Path, wheels: Path) -> str:
    """Make the folder that a page loads Python from, and return its name.

    assets: the folder to make it in.
    wheels: the folder that `fetch_wheels` has filled.
    """
    with tempfile.TemporaryDirectory() as temporary:
        source = Path(temporary, "source")
        _gather_packages(source / "packages", wheels)
        _gather_standard_library(source / "standard")
        run_command("node", "precompile.js", source)

        runtime = Path(temporary, "runtime")
        runtime.mkdir()
        _pack(source / "packages", runtime / "packages.pack")
        _pack(source / "standard", runtime / "standard.pack")
        _copy_pyodide(runtime)

        contents = b"".join(path.read_bytes() for path in sorted(runtime.iterdir()))
        name = f"python-{fingerprint(contents)}"
        shutil.copytree(runtime, assets / name)
    return name


def _gather_packages(packages: Path, wheels: Path) -> None:
    for wheel in wheels.iterdir():
        shutil.unpack_archive(wheel, packages, "zip")
    with tempfile.TemporaryDirectory() as ours:
        shutil.unpack_archive(build_wheel(Path(ours)), ours, "zip")
        shutil.copytree(Path(ours, "pca_explainer"), packages / "pca_explainer")
    for folder in NEVER_IN_THE_BROWSER:
        shutil.rmtree(packages / "pca_explainer" / folder, ignore_errors=True)
    (packages / "book").mkdir()
    for name in IN_THE_BROWSER:
        shutil.copy(BOOK / f"{name}.py", packages / "book")
    _remove(packages, UNUSED)


def _gather_standard_library(folder: Path) -> None:
    shutil.unpack_archive(PYODIDE / "python_stdlib.zip", folder)
    _remove(folder, UNUSED_IN_STANDARD_LIBRARY)


def _copy_pyodide(runtime: Path) -> None:
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        shutil.copy(PYODIDE / name, runtime)
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    lock["packages"] = {}  # all that a page can import is in the packs
    (runtime / "pyodide-lock.json").write_text(json.dumps(lock))


def _remove(folder: Path, patterns: list[str]) -> None:
    for pattern in patterns:
        innermost_first = sorted(folder.rglob(pattern), reverse=True)
        for path in innermost_first:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


def _pack(folder: Path, pack: Path) -> None:
    """A zip, compressed as a whole, which is smaller. Named .gz, some hosts would unpack it."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    uncompressed = BytesIO()
    with ZipFile(uncompressed, "w") as archive:
        for path in files:
            undated = ZipInfo(path.relative_to(folder).as_posix())  # so two builds are the same
            archive.writestr(undated, path.read_bytes())
    pack.write_bytes(gzip.compress(uncompressed.getvalue(), mtime=0))
