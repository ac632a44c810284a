"""Markdown tables of links for a class: to Binder, and to the book."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote, urlsplit

from ..live.saved import give_ids, lab_titles, page_name
from .committed import only_committed
from .published import Published, all_published, published

GITHUB_OR_GITLAB = re.compile(
    r"""
    (?:https?://|(?:ssh://)?git@)?
    (?:www\.)?(?P<host>github|gitlab)\.com[/:]
    (?P<path>[\w.-]+(?:/[\w.-]+?)+?)  # OWNER/REPO; GitLab has groups within groups
    (?:\.git)?/?
    (?:[?\#].*)?
    """,
    re.IGNORECASE | re.VERBOSE,
)
OTHER_HOST = re.compile(r"https://(?!(www\.)?git(hub|lab)\.com)[\w.:-]+/[\w./~-]+", re.IGNORECASE)
PAGES_SITE = re.compile(r"\.git(hub|lab)\.io\b", re.IGNORECASE)
NOT_RUN_IN_BOOK = {"exercise", "not-in-book"}  # tags


def binder_links(repository: str, ref: str, notebooks: Sequence[Path] = ()) -> str:
    """A row for each notebook, with one link to study it and one to project it.

    repository: its public address.
    ref: a branch, tag or commit.
    notebooks: their paths as typed; by default, all of them.
    """
    if not ref.strip():
        raise ValueError("--ref is empty. Give a branch, tag or commit, or leave it out.")
    source = _binder_source(repository.strip())
    version = quote(ref.strip(), safe="")
    base = f"https://mybinder.org/v2/{source}/{version}?urlpath="

    rows = ["| Chapter | To study | To project |", "|---|---|---|"]
    for notebook in only_committed(_chosen(notebooks), source, ref.strip(), bool(notebooks)):
        path = quote(quote(notebook.path))  # an address within an address
        study = f"{base}doc/tree/{path}"  # doc/ has no side bars, which would fill a phone
        project = f"{base}voila/render/{path}"
        rows.append(f"| {_title(notebook.file)} | [JupyterLab]({study}) | [Voilà]({project}) |")
    return "\n".join(rows)


def book_links(site: str, notebooks: Sequence[Path] = ()) -> str:
    """A row for each page of the book, with a link to each of its labs.

    site: the address of the book, or of any of its pages.
    notebooks: their paths as typed; by default, all of them.
    """
    base = _site_folder(site)
    rows = ["| Page | Labs |", "|---|---|"]
    for notebook in _chosen(notebooks):
        if notebook.path != f"notebooks/{notebook.file.name}":
            raise ValueError(f"the book has no page for {notebook.path}. Move it to notebooks/.")
        page = f"{base}{quote(page_name(notebook.file))}"
        labs = [
            f"[{_as_text(title)}]({page}#{quote(cell_id)})"
            for cell_id, title in _lab_titles(notebook.file).items()
        ]
        rows.append(f"| [{_title(notebook.file)}]({page}) | {' · '.join(labs)} |")
    rows.append(f"| [Every claim, as a handout]({base}claims.html) | |")
    return "\n".join(rows)


def _chosen(notebooks: Sequence[Path]) -> list[Published]:
    return [published(path) for path in notebooks] or all_published()


def _binder_source(repository: str) -> str:
    """How mybinder.org's addresses name this repository."""
    match = GITHUB_OR_GITLAB.fullmatch(repository)
    if match:
        host = match["host"].lower()
        path = match["path"]
        # A longer path is that of a branch or a file, and not of a repository.
        if host == "github" and path.count("/") == 1:
            return f"gh/{path}"
        if host == "gitlab" and "/-/" not in path:
            return f"gl/{quote(path, safe='')}"
    if PAGES_SITE.search(repository):
        raise ValueError(f"{repository!r} is a site, not a repository. Put --site before it.")
    if not match and OTHER_HOST.fullmatch(repository):
        return f"git/{quote(repository, safe='')}"
    raise ValueError(
        f"{repository!r} is not a public repository's address, such as "
        "https://github.com/OWNER/REPO. For a branch or tag, add --ref."
    )


def _site_folder(site: str) -> str:
    """The address that the pages' names follow, with its final slash."""
    typed = site.strip()
    parts = urlsplit(typed if "://" in typed else f"https://{typed}")
    on_the_web = parts.scheme in ("http", "https") and re.fullmatch(r"\w[\w.:-]+", parts.netloc)
    if not on_the_web or GITHUB_OR_GITLAB.fullmatch(typed):
        raise ValueError(f"{site!r} is not a site's address, such as https://OWNER.github.io/REPO.")
    without_page = re.sub(r"/(lab/index|[^/]*)\.html$", "", parts.path)
    folder = quote(without_page.rstrip("/"), safe="/%")
    return f"{parts.scheme}://{parts.netloc}{folder}/"


def _lab_titles(file: Path) -> dict[str, str]:
    """Id -> title, for each lab that the notebook was saved with, and that the book shows."""
    titles: dict[str, str] = {}
    try:
        cells = json.loads(file.read_bytes())["cells"]
        give_ids(cells)
        for cell in cells:
            if not NOT_RUN_IN_BOOK & set(cell["metadata"].get("tags", [])):
                titles |= lab_titles(cell)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"{file} cannot be read as a notebook.") from error
    return titles


def _title(file: Path) -> str:
    """04_dependence.ipynb is "4. Dependence"."""
    numbered = re.sub(r"^0?(\d+)_", r"\1. ", file.stem)
    words = [word[:1].upper() + word[1:] for word in re.split("[_ ]", numbered)]
    return _as_text(" ".join(words))


def _as_text(text: str) -> str:
    """With a backslash before whatever Markdown would act on."""
    return re.sub(r"[][\\|*_`<>$&]", r"\\\g<0>", text)
