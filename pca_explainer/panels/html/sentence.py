"""A sentence, or a card, as a paragraph."""

import re
from html import escape

from ..kinds import Finding, Gap, Sentence, Working
from .markup import css_colour

# A letter of Hebrew, Arabic or another script that runs from right to left.
_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
# A name that starts and ends with one.
_RIGHT_TO_LEFT_NAME = re.compile(rf"({_LETTER}(?:[\w /]*{_LETTER})?)")


def sentence_html(sentence: Sentence) -> str:
    """A card if the sentence has a title, or else a line. A screen reader announces either."""
    if isinstance(sentence, Working):
        return _working(sentence)
    text = _escape_and_isolate(sentence.text)
    if isinstance(sentence, Gap):
        text = text.format(f'<b class="pca-gap">{sentence.distance:.1f}</b>')
    if isinstance(sentence, Finding):
        text += f" Why: {_claim(sentence)}."
    if not sentence.title:
        return f'<p role="status">{text}</p>'
    is_result = not isinstance(sentence, Finding)  # the explorer has too many to read out
    role = ' role="status"' if is_result else ""
    return f'<p class="pca-card"{role}><b>{escape(sentence.title)}</b> {text}</p>'


def _working(working: Working) -> str:
    """The colours go behind and below the numbers, since coloured text would be too faint."""
    numbers = [
        f'<mark style="--colour:{css_colour(colour)}">{escape(text)}</mark>'
        for text, colour in working.numbers
    ]
    return f'<p class="pca-working">{escape(working.text).format(*numbers)}</p>'


def _escape_and_isolate(text: str) -> str:
    """A right-to-left name is kept apart, or it would turn the equation round with it."""
    return _RIGHT_TO_LEFT_NAME.sub(r"<bdi>\1</bdi>", escape(text))


def _claim(finding: Finding) -> str:
    words = f"claim {finding.claim}"
    if not finding.address:
        return words
    return f'<a href="{escape(finding.address)}" target="_blank">{words}</a>'
