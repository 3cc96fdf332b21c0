"""Run code as a notebook does, without Jupyter."""

import ast
from typing import Any


def run_cell(code: str, names: dict[str, Any]) -> Any:
    """Returns what a notebook would draw: the value of the last line, if it is an expression."""
    cell = ast.parse(code)
    last = cell.body.pop() if isinstance(cell.body[-1], ast.Expr) else None
    exec(compile(cell, "cell", "exec"), names)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), "cell", "eval"), names)
    return None
