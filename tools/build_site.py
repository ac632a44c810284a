"""Build the static site: the book, and JupyterLite for running its code."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from book import prose
from book.chapters import read_chapters
from book.links import linked_files
from book.pages import build_book

from .build_jupyterlite import ROOT, build_jupyterlite, library_wheels, settings_element

BUILD_MARK = ".pca-explainer-site"  # a folder with this file is a build, and may be replaced


def build(
    output: Path, pyodide: Path | None, notebooks: Path = ROOT / "notebooks", address: str = ""
) -> None:
    """Build the whole site aside, so that a failure leaves an earlier one as it was.

    output: the folder for the site. Whatever is there is erased.
    pyodide: a tarball of Pyodide for JupyterLite, or None for the CDN's.
    notebooks: the folder of notebooks to publish.
    address: where the site will be published. A shared link's picture needs it.
    """
    notebooks = notebooks.resolve()
    chapters = read_chapters(notebooks)
    files = {Path(chapter.path.name) for chapter in chapters}
    for chapter in chapters:
        files |= linked_files(prose.of_chapter(chapter), notebooks)

    with tempfile.TemporaryDirectory() as workspace:
        site = build_jupyterlite(notebooks, files, pyodide, Path(workspace))
        # The book's front door replaces JupyterLite's, which still reads its settings there.
        build_book(chapters, site, settings_element(site), library_wheels(site), address)
        (site / BUILD_MARK).touch()
        if output.exists():
            shutil.rmtree(output)
        shutil.copytree(site, output)


def _is_tarball(path: Path) -> bool:
    return path.is_file() and path.name.endswith(".tar.bz2")


def _is_safe_to_replace(output: Path) -> bool:
    if not output.is_dir():
        return not output.exists()
    is_empty = not any(output.iterdir())
    return is_empty or (output / BUILD_MARK).exists()


def main(arguments: list[str] | None = None) -> None:
    """Build the site that a command line asks for.

    arguments: that command line, or None for this process's own.
    """
    parser = argparse.ArgumentParser(prog="python -m tools.build_site", description=__doc__)
    parser.add_argument(
        "--pyodide", type=Path, metavar="TARBALL", help="a Pyodide for JupyterLite, not its CDN's"
    )
    parser.add_argument("--output", type=Path, default=Path("site"), help="default: site")
    parser.add_argument("--address", default="", help="where it will be, as https://…")
    options = parser.parse_args(arguments)

    if options.pyodide and not _is_tarball(options.pyodide):
        sys.exit(f"{options.pyodide} is not a .tar.bz2 file.")
    if not _is_safe_to_replace(options.output):
        sys.exit(f"{options.output} is not an earlier build, and would be erased. Choose another.")
    if options.address and not options.address.startswith(("https://", "http://")):
        sys.exit(f"{options.address} is not a whole address. Start it with https://.")
    address = options.address and options.address.rstrip("/") + "/"
    build(options.output, options.pyodide, address=address)
    print(f"Built {options.output}")


if __name__ == "__main__":
    main()
