"""What a link to a page shows when it is shared: a description, and a picture."""

import re
from base64 import b64decode
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

from PIL import Image, ImageOps

from .assets import EMBEDDED_PICTURE, fingerprint
from .chapters import Chapter
from .links import Prose
from .plain_text import words_of

CARD = (1200, 630)  # pixels; what most sites ask for
MARGIN = 30
LONGEST_DESCRIPTION = 200


class Preview(NamedTuple):
    description: str
    picture: str  # its file's name in the assets, or "" if the page has none


def preview_of(chapter: Chapter, prose: Prose, assets: Path) -> Preview:
    """From the page's opening question or paragraph, and its first picture."""
    paragraphs = [paragraph for soup in prose.values() for paragraph in soup.select("p")]
    description = words_of(paragraphs[0]) if paragraphs else chapter.title
    question = re.match(r"[^.]+\.?[^.?]*\?", description)
    description = question[0] if question else description

    first = next(_pictures(chapter, prose), None)
    picture = _write_card(b64decode(first), assets) if first else ""
    return Preview(shorten(description, LONGEST_DESCRIPTION, placeholder=" …"), picture)


def _pictures(chapter: Chapter, prose: Prose) -> Iterator[str]:
    """The PNGs of its figures and its saved outputs, in order, and in base64."""
    for cell in chapter.notebook.cells:
        if cell.id in prose:
            yield from EMBEDDED_PICTURE.findall(str(prose[cell.id]))
        elif cell in chapter.cells("code"):
            outputs = [output.get("data", {}) for output in cell.outputs]
            yield from (data["image/png"] for data in outputs if "image/png" in data)


def _write_card(png: bytes, assets: Path) -> str:
    picture = Image.open(BytesIO(png)).convert("RGBA")
    picture = ImageOps.contain(picture, (CARD[0] - 2 * MARGIN, CARD[1] - 2 * MARGIN))
    card = Image.new("RGB", CARD, "white")
    corner = ((CARD[0] - picture.width) // 2, (CARD[1] - picture.height) // 2)
    card.paste(picture, corner, mask=picture)
    name = f"preview-{fingerprint(png)}.png"
    card.save(assets / name)
    return name
