"""Notices when a reader's code has integers that a browser's NumPy may get wrong.

They have 32 bits there, and 64 in JupyterLab, and an array of them overflows without a word.
"""

import ast
from math import isqrt
from typing import Any

import numpy as np

WATCHER = "__watch__"  # the name by which the reader's code finds it
LARGEST_SAFE = isqrt(2**31 - 1)  # to multiply by itself
WARNING = (
    "Take care: in the book, NumPy's whole numbers have 32 bits, so a result past 2,147,483,647 "
    "comes out wrong. This code has some that are large enough to risk that. Use floats, as in "
    "np.array([…], float)."
)


class Watcher(ast.NodeTransformer):
    """`visit` makes a statement pass each of its values through this object."""

    has_seen_large_integers = False

    def __call__(self, value: Any) -> Any:
        is_narrow = isinstance(value, np.ndarray | np.generic) and value.dtype == np.int32
        if is_narrow and value.size and max(int(value.max()), -int(value.min())) > LARGEST_SAFE:
            self.has_seen_large_integers = True
        return value

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.pattern):  # it only looks like an expression
            return node
        self.generic_visit(node)
        match node:
            case ast.Call() | ast.BinOp() | ast.Name(ctx=ast.Load()):
                call = ast.Call(ast.Name(WATCHER, ast.Load()), [node], [])
                return ast.fix_missing_locations(ast.copy_location(call, node))
        return node
