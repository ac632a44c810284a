"""The figures in the chapters' prose. `make notebooks` draws each one into its Markdown cell.

An author writes `<img data-figure="proofs.tiles" alt="…">`, which names a module and a function.
"""

import re
from importlib import import_module
from io import BytesIO

import matplotlib
from matplotlib.figure import Figure

from tools.png_stills import small_png

from .sketch import PIXELS_PER_INCH, STYLE

IMAGE = re.compile(r'<img data-figure="(?P<name>\w+\.\w+)" alt="(?P<alt>[^"]+)"[^>]*>')
COLOURS = 48
SHARPNESS = 2  # the pixels of the image, for each pixel that it takes on the page


def draw(name: str) -> Figure:
    """name: such as "proofs.tiles"."""
    module, function = name.split(".")
    with matplotlib.rc_context(STYLE):
        figure: Figure = getattr(import_module(f".{module}", __name__), function)()
        figure.draw_without_rendering()  # ticks are made only now, and must have the style too
    return figure


def illustrated(markdown: str) -> str:
    """A cell's source, with each figure drawn afresh."""
    return IMAGE.sub(_image, markdown)


def _image(match: re.Match[str]) -> str:
    figure = draw(match["name"])
    png = BytesIO()
    figure.savefig(png, format="png", dpi=SHARPNESS * PIXELS_PER_INCH)
    picture = small_png(png.getvalue(), COLOURS)
    width, height = (round(x * PIXELS_PER_INCH) for x in figure.get_size_inches())
    return (
        f'<img data-figure="{match["name"]}" alt="{match["alt"]}" width="{width}" '
        f'height="{height}" style="border-radius:8px;height:auto" '
        f'src="data:image/png;base64,{picture}">'
    )
