"""Words in the prose that only a screen reader meets.

JupyterLab's sanitiser drops `aria-label` and `role`, but keeps text that a style hides. So
`make notebooks` writes such text into the Markdown, and the build does it for any other notebook.
"""

import re
from collections.abc import Iterable, Iterator
from html import escape, unescape

from .plain_text import plain_formula, plain_text

HIDDEN = "width:1px;height:1px;margin:0;overflow:hidden;white-space:nowrap"
SPOKEN = re.compile(r'<span class="spoken"[^>]*>[^<]*</span>|<h3 class="spoken[^\n]*</h3>\n\n')
CLAIM = re.compile(r"^- \*\*(\d+\.\d+)\*\* ")
# What the reveals that follow are about.
SUBJECTS = {
    CLAIM: r"claim \1",
    re.compile(r"^\*\*(\d+[a-z])\.\*\*"): r"exercise \1",
    re.compile(r"^\*\*((?:Step|Problem) \d+)\."): r"\1",
    re.compile(r"^- (.+)"): r"\1",
}
ALIKE = {"Show", "Show the proof", "Answer", "Hint", "Solution", "Worked solution"}
SUMMARY = re.compile(r"(?P<tag><summary[^>]*>)(?P<words>.*)(?=</summary>)")
FORMULA = re.compile(r"\$([^$]+)\$")
LINK = re.compile(r"\[([^\]]*)\]\([^)]*\)")
FENCE = "```"


def unspoken(markdown: str) -> str:
    """As its author typed it."""
    return SPOKEN.sub("", markdown)


def spoken(cells: Iterable[str]) -> Iterator[str]:
    """A notebook's Markdown cells, in order. Doing it again changes nothing.

    Each claim gets a heading, and each reveal a name that tells it from the others. A formula in
    a summary gets a plain copy, since browsers leave MathML out of a name.
    """
    subject = ""
    for cell in cells:
        lines = []
        is_code = False
        for line in unspoken(cell).split("\n"):
            is_code ^= line.lstrip().startswith(FENCE)
            if not is_code:
                subject = _subject_of(line) or subject
                line = _heading_for(line) + _with_named_summary(line, subject)
            lines.append(line)
        yield "\n".join(lines)


def _subject_of(line: str) -> str:
    for pattern, subject in SUBJECTS.items():
        if match := pattern.match(line):
            return plain_text(LINK.sub(r"\1", match.expand(subject)))
    return ""


def _heading_for(line: str) -> str:
    claim = CLAIM.match(line)
    return (
        f'<h3 class="spoken jp-toc-ignore" style="{HIDDEN}">Claim {claim[1]}</h3>\n\n'
        if claim
        else ""
    )


def _with_named_summary(line: str, subject: str) -> str:
    def named(summary: re.Match[str]) -> str:
        words = FORMULA.sub(lambda x: x[0] + _span(plain_formula(unescape(x[1]))), summary["words"])
        about = _span(f"({subject})") if subject and words in ALIKE else ""
        return summary["tag"] + words + about

    return SUMMARY.sub(named, line)


def _span(text: str) -> str:
    style = f"display:inline-block;{HIDDEN}"
    return f'<span class="spoken" style="{style}">{escape(text).replace("$", "")}</span>'
