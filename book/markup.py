"""Markdown as HTML for the book: with its formulas typeset."""

import json
import re
from html import escape, unescape
from pathlib import Path
from typing import Any

from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from .commands import run_command
from .questions import styled

FORMULA = re.compile(
    r'<tex-source display="(?P<display>True|False)">(?P<tex>[^<]*)</tex-source>'
    r"(?P<punctuation>[.,;:?)]*)"
)
# Raw HTML may have formulas in its text, as a question's options do. Its tags and code have none.
IN_RAW_HTML = re.compile(
    r"<(code|pre|script|style)\b.*?</\1>|<[^>]*>|\$(?P<tex>[^$\n]+)\$", re.DOTALL
)


class BadFormula(ValueError):
    """Its arguments are the formula, and what KaTeX says of it."""


class _Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return f'<tex-source display="False">{escape(body)}</tex-source>'

    def block_math(self, body: str) -> str:
        return f'<tex-source display="True">{escape(body)}</tex-source>'

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(f"\\begin{{{name}}}{body}\\end{{{name}}}")

    # To embed an image nbconvert parses the HTML, and would so close a <details> at once.
    def block_html(self, html: str) -> str:
        html = IN_RAW_HTML.sub(self._formula_or_as_it_is, html)
        if "<img" in html:
            return super().block_html(html)
        return f"{html}\n"

    def _formula_or_as_it_is(self, part: re.Match[str]) -> str:
        return self.inline_math(unescape(part["tex"])) if part["tex"] else part[0]

    def inline_html(self, html: str) -> str:
        if "<img" in html:
            return super().inline_html(html)
        return html

    def heading(self, text: str, level: int, **_attributes: Any) -> str:
        words = unescape(re.sub(r"<[^>]*>", "", text))
        anchor = words.replace(" ", "-")  # as in JupyterLab
        return f'<h{level} id="{escape(anchor)}">{text}</h{level}>\n'


def to_html(source: str, folder: Path, attachments: dict[str, Any] | None = None) -> str:
    """Markdown as HTML. Its formulas are left for `typeset`, which does a page's at once.

    folder: where its images are found.
    attachments: the images that are stored in its cell.
    """
    renderer = _Renderer(escape=False, embed_images=True, path=str(folder), attachments=attachments)
    return MarkdownWithMath(renderer).render(styled(source))


def typeset(html: str) -> str:
    """Have KaTeX typeset every formula.

    html: a page, with its formulas as `to_html` leaves them.
    """
    formulas = [_for_katex(match) for match in FORMULA.finditer(html)]
    output = run_command("node", "formulas.js", stdin=json.dumps(formulas))
    results = json.loads(output)
    for match, result in zip(FORMULA.finditer(html), results, strict=True):
        if isinstance(result, dict):
            raise BadFormula(unescape(match["tex"]), result["error"])
    in_order = iter(results)
    return FORMULA.sub(lambda _match: str(next(in_order)), html)


def _for_katex(formula: re.Match[str]) -> dict[str, Any]:
    """The punctuation after a formula goes into it, or it might start a line of its own."""
    tex = unescape(formula["tex"])
    if formula["punctuation"]:
        tex += r"\text{" + formula["punctuation"] + "}"
    return {"tex": tex, "displayMode": formula["display"] == "True"}
