"""The two ways in which reading stops: the file is at fault, or only its owner can say."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple


class ReadError(ValueError):
    """A fault in a file.

    problem: what is wrong. It reads alone, on a page.
    keyword: the way out for someone who writes code.
    """

    def __init__(self, problem: str, keyword: str = "") -> None:
        super().__init__(f"{problem} {keyword}".strip())
        self.problem = problem


class Question(NamedTuple):
    """The file holds evidence for two readings.

    text: the question, with the cells that raised it.
    answers: each reading, in words that fit a button -> the keyword and the value that choose it.
    """

    text: str
    answers: Mapping[str, tuple[str, Any]]

    def __str__(self) -> str:
        ways = [f"{key}={_code(value)} ({words})" for words, (key, value) in self.answers.items()]
        return f"{self.text} Pass {' or '.join(ways)}."


class Undecided(ValueError):
    """All the questions that a file raises."""

    def __init__(self, questions: list[Question]) -> None:
        super().__init__(questions)
        self.questions = questions

    def __str__(self) -> str:
        return "\n".join(map(str, self.questions))


def ask(questions: Iterable[Question]) -> None:
    """Stop, if there are any."""
    if questions := list(questions):
        raise Undecided(questions)


def _code(value: Any) -> str:
    """Words with a space go in a list, or `explore` would take each by itself."""
    return repr([value] if isinstance(value, str) and " " in value else value)


def problem_in(error: BaseException) -> str:
    """What a page says of any error. It leaves out the keywords, which are for code."""
    if isinstance(error, ReadError):
        return error.problem
    if isinstance(error, Undecided):
        return " ".join(question.text for question in error.questions)
    return str(error) or type(error).__name__
