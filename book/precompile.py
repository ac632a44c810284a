"""Turns the runtime's .py files into .pyc. precompile.js runs it, in Pyodide.

Compiling is otherwise much of the wait before a lab is live, on every page.
"""

import sys
from importlib import import_module
from pathlib import Path

PACKAGES = Path("/source/packages")
STANDARD_LIBRARY = Path("/source/standard")


def main() -> None:
    _import_as_a_page_does()
    # Compiled, the standard library is a larger download. So what no page needs stays as it is.
    for path in _standard_modules_in_use():
        _compile(path, STANDARD_LIBRARY)
    for path in list(PACKAGES.rglob("*.py")):
        _compile(path, PACKAGES)


def _import_as_a_page_does() -> None:
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(PACKAGES))
    import_module("book.stand_ins").install()
    for name in ("book.readers_code", "book.tables", "numpy.ma", "numpy.random"):
        import_module(name)


def _standard_modules_in_use() -> set[Path]:
    """Pyodide has loaded them from its zip. These are their copies in STANDARD_LIBRARY."""
    paths = set()
    for module in list(sys.modules.values()):
        file = getattr(module, "__file__", None) or ""
        if ".zip/" in file:
            _, name_in_zip = file.split(".zip/", maxsplit=1)
            paths.add(STANDARD_LIBRARY / name_in_zip)
    return paths


def _compile(path: Path, root: Path) -> None:
    import py_compile  # only now, or it would count as a module that a page uses

    py_compile.compile(
        str(path),
        cfile=str(path.with_suffix(".pyc")),
        dfile=str(path.relative_to(root)),  # its name in a traceback
        doraise=True,
        optimize=2,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,  # so builds are the same
    )
    path.unlink()


if __name__ == "__main__":
    main()
