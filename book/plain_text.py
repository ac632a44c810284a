"""Markdown, TeX and HTML as plain text, for titles, searches and accessible names."""

import re
from copy import copy
from typing import Any

SYMBOLS = {
    "lambda": "λ",
    "mu": "μ",
    "sigma": "σ",
    "theta": "θ",
    "gamma": "γ",
    "ell": "ℓ",
    "pi": "π",
    "Delta": "Δ",
    "top": "ᵀ",
    "sum": "Σ",
    "le": "≤",
    "ge": "≥",
    "ne": "≠",
    "approx": "≈",
    "pm": "±",
    "times": "×",
    "dots": "…",
    "sqrt": "√",
    "sin": "sin ",
    "cos": "cos ",
    "angle": "∠",
    "|": "‖",
    ",": " ",
    " ": " ",
    "left": "",
    "right": "",
    "big": "",
}
_LONGEST_FIRST = sorted(SYMBOLS, key=len, reverse=True)  # or \le would match the start of \left
COMMAND = re.compile(rf"\\({'|'.join(map(re.escape, _LONGEST_FIRST))})")
FONT = re.compile(r"\\(?:mathbf|boldsymbol|operatorname|text)\{([^{}]*)\}")
TILDE = re.compile(r"\\tilde (\w)")
FRACTION = re.compile(r"\\frac\{([^{}]*)\}\{([^{}]*)\}")
SCRIPT = re.compile(r" *(?P<sign>[_^])(?:\{(?P<several>[^{}]*)\}|(?P<one>.))")
SCRIPT_LETTERS = {
    "_": str.maketrans("0123456789+−aeijkxhn", "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑᵢⱼₖₓₕₙ"),
    "^": str.maketrans("0123456789−ᵀ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ"),
}


def plain_text(markdown: str) -> str:
    text = markdown.replace("*", "").replace("`", "")
    text = re.sub(r"\$([^$]+)\$", lambda match: plain_formula(match[1]), text)
    text = re.sub(r'"([^"]*)"', r"“\1”", text)  # a straight quote would end the title
    return text.replace("|", "∣")  # and a bar would end a table's cell


def words_of(element: Any) -> str:
    """The text of some parsed prose. A displayed formula is left out."""
    element = copy(element)
    for spoken in element.select(".spoken"):
        spoken.extract()
    for formula in element.select("tex-source"):
        formula.replace_with("…" if formula["display"] == "True" else plain_formula(formula.text))
    return " ".join(element.get_text().split())


def plain_formula(tex: str) -> str:
    text = tex.replace("-", "−")
    text = FONT.sub(r"\1", text)
    text = TILDE.sub("\\1\N{COMBINING TILDE}", text)
    text = FRACTION.sub(_fraction, text)
    text = COMMAND.sub(lambda match: SYMBOLS[match[1]], text)
    text = SCRIPT.sub(_subscript_or_superscript, text)
    text = " ".join(text.split())
    text = re.sub(r"ᵀ (?=\w)", "ᵀ", text)
    return text.replace("{", "(").replace("}", ")")


def _fraction(match: re.Match[str]) -> str:
    top, bottom = (f"({part})" if " " in part else part for part in match.groups())
    return f"{top}/{bottom} "


def _subscript_or_superscript(match: re.Match[str]) -> str:
    """In small letters, if Unicode has them all."""
    letters = (match["several"] or match["one"]).replace(" ", "")
    small = SCRIPT_LETTERS[match["sign"]]
    if all(ord(letter) in small for letter in letters):
        return letters.translate(small)
    return match["sign"] + (letters if len(letters) == 1 else f"({letters})")
