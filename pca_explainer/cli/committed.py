"""Which notebooks Binder will find, as far as a lecturer's clone can tell without a network."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

from .published import Published

COMMIT = re.compile(r"[0-9a-f]{7,40}")


def only_committed(
    notebooks: list[Published], source: str, ref: str, are_named: bool
) -> list[Published]:
    """Those that are in this version of the repository. It is a ValueError if there is none.

    source: the repository, as mybinder.org names it.
    are_named: whether the lecturer asked for each one. Then to lack any is a ValueError too.
    """
    clones = {each.clone for each in notebooks if each.clone} if shutil.which("git") else set()
    versions = {clone: _version(clone, source, ref) for clone in clones}
    if any(each.clone not in versions for each in notebooks):
        print("Run this in your clone, to have the links checked against it.", file=sys.stderr)

    found = []
    for notebook in notebooks:
        clone = notebook.clone
        version = versions.get(clone) if clone else None
        if not clone or not version or _has(clone, f"{version}:{notebook.path}"):
            found.append(notebook)
            continue
        lack = f"{notebook.path} is not in {version.removeprefix('refs/remotes/')}"
        if are_named:
            raise ValueError(f"{lack}, so a link to it would be dead. Commit it, and push.")
        print(f"{lack}, so it gets no link. Commit it, and push.", file=sys.stderr)
    if not found:
        raise ValueError(f"no notebook is in {ref}.")
    return found


def _version(clone: Path, source: str, ref: str) -> str:
    """What the clone calls it. A branch is as it was last pushed, if the clone knows that."""
    remote = _remote(clone, source)
    if remote:
        branches = [f"refs/remotes/{remote}/{ref}"]
        if ref == "HEAD":
            current = _git(clone, "branch", "--show-current")
            branches += [f"refs/remotes/{remote}/{name}" for name in ("main", "master", current)]
    else:
        branches = ["HEAD" if ref == "HEAD" else f"refs/heads/{ref}"]

    is_a_name = ref == "HEAD" or _git(clone, "check-ref-format", "--normalize", f"refs/x/{ref}")
    for version in [f"refs/tags/{ref}", *branches, *filter(COMMIT.fullmatch, [ref])]:
        if is_a_name and _has(clone, f"{version}^{{commit}}"):
            return version
    if ref == "HEAD":
        raise ValueError("nothing is committed yet, so a link would be dead. Commit, and push.")
    raise ValueError(f"the repository has no branch, tag or commit {ref!r}. Push it, or fetch it.")


def _remote(clone: Path, source: str) -> str:
    """The remote at that address, if the clone has ever exchanged commits with it."""
    name = unquote(source.partition("/")[2]).lower().removeprefix("https://").removesuffix(".git")
    for remote in _git(clone, "remote").split():
        address = _git(clone, "remote", "get-url", remote).lower().replace(":", "/")
        is_that_one = address.rstrip("/").removesuffix(".git").endswith(f"/{name}")
        if is_that_one and _git(clone, "for-each-ref", f"refs/remotes/{remote}"):
            return remote
    return ""


def _has(clone: Path, name: str) -> bool:
    return bool(_git(clone, "rev-parse", "--verify", name))


def _git(clone: Path, *arguments: str) -> str:
    """What it prints, or "" if it fails."""
    done = subprocess.run(["git", *arguments], cwd=clone, capture_output=True, encoding="utf-8")
    return done.stdout.strip() if done.returncode == 0 else ""
