"""Build the site's JupyterLite: JupyterLab in the browser, with the notebooks and this package."""

import json
import re
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from book.commands import BOOK, build_wheel, copy_files, run_command, run_pip

ROOT = Path(__file__).parents[1]
STARTUP = ROOT / "tools/site_startup.py"
SETTINGS_ELEMENT = re.compile(r'<script\s+id="jupyter-config-data".*?</script>', re.DOTALL)
# Small and pure Python. pandas and matplotlib are neither: Pyodide fetches those on import.
WIDGETS = ["ipywidgets", "comm", "anywidget", "psygnal", "typing_extensions"]
LIBRARIES = [*WIDGETS, "openpyxl", "et_xmlfile", "charset_normalizer"]
KERNEL = "@jupyterlite/pyodide-kernel-extension"
EXTENSIONS = [KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget"]
# The kernel's own default, but in the book's version, which has a guard that iOS 18 needs.
PYODIDE_ON_CDN = "https://cdn.jsdelivr.net/pyodide/v{version}/full/pyodide.mjs"
# Pyodide resolves a wheel's address from its worker, which is in extensions/KERNEL/static/.
WHEELS_FROM_WORKER = "../../../../pypi"
# Pyodide avoids a crash on an iPad, which it tells from a Mac by its touch points. A worker has
# none, so every Safari is said to have some. That only makes a Mac's calls a little slower.
IPAD_GUARD = b"navigator.maxTouchPoints ??= /Chrome|Firefox/.test(navigator.userAgent) ? 0 : 5;\n"


def build_jupyterlite(
    notebooks: Path, files: set[Path], pyodide: Path | None, workspace: Path
) -> Path:
    """Build JupyterLite, and return the folder that it is in.

    notebooks: the folder of notebooks.
    files: those in that folder that it opens with, as paths from there.
    pyodide: a tarball of Pyodide, or None for the CDN's.
    workspace: an empty folder to build in.
    """
    wheels = _collect_wheels(workspace / "pypi")
    copy_files(files, notebooks, workspace / "files")
    (workspace / "jupyter-lite.json").write_text(json.dumps(_site_settings(wheels, pyodide)))
    (workspace / "jupyter_lite_config.json").write_text(json.dumps(_build_settings()))

    options = ["--output-dir=built"]
    if pyodide:
        options.append(f"--pyodide={pyodide.resolve()}")
    run_command("python", "-m", "jupyterlite_core", "build", *options, cwd=workspace)
    _guard_ipads(workspace / "built")
    return workspace / "built"


def _guard_ipads(site: Path) -> None:
    workers = list((site / "extensions" / KERNEL).glob("static/*.worker.*.js"))
    if not workers:
        sys.exit("JupyterLite's kernel has no worker where one was expected, to guard for iPads.")
    for worker in workers:
        worker.write_bytes(IPAD_GUARD + worker.read_bytes())


def settings_element(site: Path) -> str:
    """The element of index.html from which JupyterLite reads its settings.

    site: the folder that `build_jupyterlite` returned.
    """
    front_door = (site / "index.html").read_text(encoding="utf-8")
    (element,) = SETTINGS_ELEMENT.findall(front_door)
    return str(element)


def library_wheels(site: Path) -> list[Path]:
    """The wheels of other people's packages that were put into this site."""
    return [wheel for wheel in site.glob("pypi/*.whl") if "pca_explainer" not in wheel.name]


def _collect_wheels(folder: Path) -> list[str]:
    """The package, and the installed versions of the libraries, so that widgets match their JS."""
    _adapt_for_browser(build_wheel(folder))
    pins = [f"{name}=={version(name)}" for name in LIBRARIES]
    run_pip("download", "--no-deps", "--platform=any", f"--dest={folder}", *pins)
    return sorted(wheel.name for wheel in folder.glob("*.whl"))


def _adapt_for_browser(wheel: Path) -> None:
    """Add the kernel's start-up file. Drop the notebooks, which every kernel would fetch again."""
    with ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if ".ipynb" not in name]
        files = {name: archive.read(name) for name in names}
    package, release = wheel.name.split("-")[:2]
    startup_folder = f"{package}-{release}.data/data/etc/ipython/startup"
    files[f"{startup_folder}/{STARTUP.name}"] = STARTUP.read_bytes()
    with ZipFile(wheel, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)


def _site_settings(wheels: list[str], pyodide: Path | None) -> dict[str, Any]:
    # A wheel given by address is unpacked without its requirements, so JupyterLab stays out.
    packages = ["numpy", *(f"{WHEELS_FROM_WORKER}/{wheel}" for wheel in wheels)]
    kernel_settings: dict[str, Any] = {"loadPyodideOptions": {"packages": packages}}
    if pyodide is None:
        pinned = json.loads((BOOK / "package.json").read_bytes())["dependencies"]["pyodide"]
        kernel_settings["pyodideUrl"] = PYODIDE_ON_CDN.format(version=pinned)
    return {
        "jupyter-lite-schema-version": 0,
        "jupyter-config-data": {
            "appName": "pca-explainer",
            "exposeAppInBrowser": True,  # for check_site
            "litePluginSettings": {f"{KERNEL}:kernel": kernel_settings},
        },
    }


def _build_settings() -> dict[str, Any]:
    installed = Path(sys.prefix, "share/jupyter/labextensions")
    return {
        "LiteBuildConfig": {
            "apps": ["lab", "notebooks", "tree", "edit"],
            "no_sourcemaps": True,
            "ignore_sys_prefix": True,  # other installed extensions, such as Voilà's, need a server
            "federated_extensions": [str(installed / name) for name in EXTENSIONS],
        }
    }
