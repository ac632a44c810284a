"""The four commands: open, copy, present and links."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib.util import find_spec
from io import TextIOWrapper
from pathlib import Path
from urllib.parse import quote

from .arguments import make_parser, parse
from .copies import copy, readers_folder
from .links import binder_links, book_links
from .server import STOP_LOST_KERNELS, serve
from .shipped import VOILA_SETTINGS, chapter, chapters, is_chapter


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command.

    arguments: the words after `pca-explainer`; by default, those of this process.
    """
    if isinstance(sys.stdout, TextIOWrapper):
        # A folder's name may not fit the terminal's encoding.
        sys.stdout.reconfigure(errors="backslashreplace")

    parser = make_parser()
    options = parse(parser, sys.argv[1:] if arguments is None else arguments)
    commands = {"open": _open, "copy": _copy, "present": _present, "links": _links}
    try:
        commands[options.command](options)
    except ValueError as error:
        parser.error(str(error))
    except OSError as error:
        parser.error(f"cannot use {error.filename}: {error.strerror}.")


def _copy(options: Namespace) -> Path:
    folder = _typed_path(options.folder) if options.folder else readers_folder()
    return copy(folder, options.update)


def _open(options: Namespace) -> None:
    folder = _copy(options)
    first_page = f"--LabApp.default_url=/lab/tree/{chapters()[0].name}"
    serve("jupyterlab", folder, [first_page], options)


def _present(options: Namespace) -> None:
    notebook = _notebook_called(options.chapter)
    if not find_spec("voila"):
        raise ValueError('present needs Voilà. In the project\'s folder: pip install ".[present]"')
    if not notebook.is_file():  # a chapter, and the current folder has no copy of it
        notebook = copy(readers_folder()) / notebook

    settings = [
        f"--ServerApp.default_url=/voila/render/{quote(notebook.name)}",
        *STOP_LOST_KERNELS,
    ]
    serve("jupyter_server", notebook.absolute().parent, settings, options, VOILA_SETTINGS)


def _notebook_called(name: str) -> Path:
    """The file that is named, or else a chapter's file name with no folder."""
    if not name.endswith(".ipynb"):
        return Path(chapter(name).name)
    path = _typed_path(name)
    if not path.is_file() and not is_chapter(name):
        raise ValueError(f"there is no file {name}.")
    return path


def _links(options: Namespace) -> None:
    notebooks = [_typed_path(word) for word in options.targets if word.endswith(".ipynb")]
    repositories = [word for word in options.targets if not word.endswith(".ipynb")]
    if len(repositories) > 1:
        raise ValueError(f"{repositories[1]!r} is not a notebook: its name must end in .ipynb.")

    tables = []
    if repositories:
        tables.append(binder_links(repositories[0], options.ref, notebooks))
    if options.site is not None:
        tables.append(book_links(options.site, notebooks))
    if not tables:
        raise ValueError("links needs your repository's address, or --site and your site's.")
    print(*tables, sep="\n\n")


def _typed_path(text: str) -> Path:
    try:
        return Path(text).expanduser()
    except RuntimeError:
        raise ValueError(f"{text} is in nobody's home. Did you mean ~/{text[1:]}?") from None
