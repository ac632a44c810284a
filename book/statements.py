"""A cell's code as separate statements, and the names that each one uses."""

import ast
import re
from collections.abc import Iterator
from typing import Any

MAGIC = re.compile(r"^(?P<margin>\s*)(?P<magic>%%?\w+|!) *(?P<rest>.*)$", re.MULTILINE)
# They set up a notebook's surroundings, and change no variable.
IDLE_MAGICS = {"!", "%matplotlib", "%config", "%load_ext", "%autoreload", "%pip", "%conda"}
TIMING_MAGICS = {"%time", "%%time"}
NO_FILE = "it reads a file, and the book's Python has none"  # why a statement failed
MUTATORS = {"add", "append", "extend", "fill", "insert", "observe", "pop", "sort", "update"}


def statements_of(source: str, name: str) -> list[ast.stmt]:
    """Each import counts as a statement of its own, so that one can fail without the rest.

    name: the cell's, for a SyntaxError.
    """
    try:
        tree = ast.parse(source, name)
    except SyntaxError:
        tree = ast.parse(MAGIC.sub(_as_python, source), name)
    return [part for statement in tree.body for part in _one_import_each(statement)]


def _as_python(line: re.Match[str]) -> str:
    margin, magic, rest = line.groups()
    if magic in TIMING_MAGICS:
        return margin + rest
    if magic in IDLE_MAGICS:
        return f"{margin}pass"
    return f"{margin}raise NotImplementedError('{magic} needs IPython')"


def _one_import_each(statement: ast.stmt) -> Iterator[ast.stmt]:
    match statement:
        case ast.Import(names):
            for alias in names:
                yield ast.copy_location(ast.Import([alias]), statement)
        case ast.ImportFrom(module, names, level):
            for alias in names:
                yield ast.copy_location(ast.ImportFrom(module, [alias], level), statement)
        case _:
            yield statement


def evaluate(statement: ast.stmt, name: str, variables: dict[str, Any]) -> object:
    """Run it, and return its value if it is an expression."""
    if isinstance(statement, ast.Expr):
        return eval(compile(ast.Expression(statement.value), name, "eval"), variables)
    exec(compile(ast.Module([statement], []), name, "exec"), variables)
    return None


def names_changed(node: ast.AST) -> set[str]:
    """The page's variables that a statement sets, or plainly alters."""
    match node:
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.alias(name, alias):
            return {alias or name.partition(".")[0]}
        case ast.Name(name, ast.Store()):
            return {name}
        case ast.Subscript(owner, _, ast.Store()) | ast.Attribute(owner, _, ast.Store()):
            return _root_of(owner)
        case ast.Call(ast.Attribute(owner, method)) if method in MUTATORS:
            return _root_of(owner) - {"np", "numpy"}  # np.append alters nothing
        case ast.Lambda() | ast.comprehension():  # their names are their own
            return set()
    return {name for child in ast.iter_child_nodes(node) for name in names_changed(child)}


def _root_of(node: ast.expr) -> set[str]:
    """`table` in table.values[0]."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def names_needed(statements: list[ast.stmt]) -> set[str]:
    """The names that these statements may read before they have set them."""
    needed: set[str] = set()
    changed: set[str] = set()
    for statement in statements:
        needed |= _names_read(statement) - changed
        changed |= names_changed(statement)
    return needed


def _names_read(statement: ast.stmt) -> set[str]:
    read = set()
    arguments = set()
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Load()) | ast.AugAssign(ast.Name(name)):
                read.add(name)
            case ast.arg(name):
                arguments.add(name)
    return read - arguments
