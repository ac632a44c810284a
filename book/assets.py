"""The files that the book's pages load: scripts, styles, fonts and pictures."""

import json
import re
import shutil
from base64 import b64decode
from hashlib import sha256
from io import BytesIO
from pathlib import Path

from PIL import Image

from .commands import BOOK, NPM_PACKAGES, run_command

PACKAGE = BOOK.parent / "pca_explainer"
SHARED_WITH_JUPYTER = [
    "panels/panels.css",
    "live/scripts/dials.js",
    "live/scripts/frames.js",
    "live/scripts/numbers.js",
    "live/scripts/picture.js",
    "live/scripts/rings.js",
    "live/scripts/scales.js",
]
STATIC_KINDS = (".css", ".js", ".svg")
TEXT_FONT = "@fontsource/source-serif-4"
TEXT_FACES = ["400-normal", "400-italic", "600-normal"]
EMBEDDED_PICTURE = re.compile(r'src="data:image/png;base64,([^"]+)"')


def copy_assets(assets: Path) -> list[str]:
    """Copy the book's own files, and those that it takes from the package and from npm.

    assets: the folder to make for them.

    Return the names of the npm packages that were drawn on.
    """
    assets.mkdir()
    static = [path for path in (BOOK / "static").iterdir() if path.suffix in STATIC_KINDS]
    for path in [*static, *(PACKAGE / path for path in SHARED_WITH_JUPYTER)]:
        shutil.copy(path, assets)

    katex = NPM_PACKAGES / "katex/dist"
    shutil.copy(katex / "katex-swap.min.css", assets)  # text shows while its fonts are on the way
    older_formats = shutil.ignore_patterns("*.ttf", "*.woff")
    shutil.copytree(katex / "fonts", assets / "fonts", ignore=older_formats)
    for face in TEXT_FACES:
        file = f"source-serif-4-latin-{face}.woff2"
        shutil.copy(NPM_PACKAGES / TEXT_FONT / "files" / file, assets / "fonts")

    bundled = json.loads(run_command("node", "bundle.js", assets.resolve()))
    return ["katex", TEXT_FONT, *bundled]


def move_pictures_to_files(html: str, assets: Path) -> str:
    """Return a page that links to its pictures, so that its text need not wait for them.

    html: the page, with its pictures embedded.
    assets: the folder to write them to, which is beside the page.
    """

    def save(match: re.Match[str]) -> str:
        picture = b64decode(match[1])
        name = f"{fingerprint(picture)}.webp"  # the same pixels, in fewer bytes
        Image.open(BytesIO(picture)).save(assets / name, lossless=True, quality=100)
        return f'src="{assets.name}/{name}"'

    return EMBEDDED_PICTURE.sub(save, html)


def fingerprint(contents: bytes) -> str:
    """A name that follows the contents, so that no cache can mix two versions.

    contents: the bytes of whatever is to be named.
    """
    return sha256(contents).hexdigest()[:10]
