"""What the rules for edits ask about a node, and how they quote it."""

import ast
import re
from functools import lru_cache

from eigenlab.grading.process.programs import called
from eigenlab.grading.repair.source import Source

VECTORS, MATRICES = ("vector", "column", "list"), ("matrix", "rows")
ANGLES = ("atan", "arctan", "atan2", "arctan2")
EIGS = ("eig", "eigh", "eigs", "eigsh")
A_QR = re.compile("qr(?!t)", re.IGNORECASE)
A_SHIFT = re.compile("s|mu|sigma|.*shift.*")


def atom(s: Source, node: ast.AST) -> str:
    """A node's text, in brackets unless it can do without."""
    is_whole = isinstance(node, ast.Name | ast.Call | ast.Subscript | ast.Attribute | ast.Constant)
    return s[node] if is_whole else f"({s[node]})"


def bracketed(s: Source, node: ast.AST) -> str:
    """A node's text, as a factor of a product."""
    is_tight = isinstance(node, ast.UnaryOp) or (
        isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Add | ast.Sub)
    )
    return s[node] if is_tight else atom(s, node)


def named(s: Source, node: ast.AST, shapes: tuple[str, ...]) -> list[str]:
    """The variables around a node that held one of these kinds of thing."""
    return [name for name, shape in s.shapes_at(node).items() if shape in shapes]


def shape_of(s: Source, node: ast.AST) -> str:
    """What a variable or an attribute was seen to hold; empty for any other node."""
    is_variable = isinstance(node, ast.Name | ast.Attribute)
    return s.shapes_at(node).get(s[node], "") if is_variable else ""


def is_a_fixed_entry(s: Source, node: ast.AST) -> bool:
    """Whether a node reads x[0] or x[-1] of a vector."""
    match node:
        case ast.Subscript(vector, index, ast.Load()) if s[index] in ("0", "-1", "0, 0"):
            return shape_of(s, vector) in VECTORS
    return False


@lru_cache
def assigned_in(node: ast.AST) -> set[str]:
    """The variables that are given a value there."""
    return {x.id for x in ast.walk(node) if isinstance(x, ast.Name) and type(x.ctx) is ast.Store}


def is_in_a_loop(s: Source, node: ast.AST) -> bool:
    """Whether a node is in the test or the body of a loop."""
    return bool(loops_around(s, node))


def loops_around(s: Source, node: ast.AST) -> list[ast.AST]:
    """From the inside out."""
    return [x for x in s.ancestors(node) if isinstance(x, ast.For | ast.While)]


def is_in_a_rotation(s: Source, node: ast.AST) -> bool:
    """Whether the function around a node takes an angle, or has a cosine and a sine."""
    return _has_a_rotation(s.function_of(node) or node)


@lru_cache
def _has_a_rotation(function: ast.AST) -> bool:
    return _is_trigonometry(function) or {"c", "s"} <= _names(function)


def rotation_kind(s: Source, node: ast.AST) -> str:
    """The mistake that an edit of this node would be evidence for."""
    is_there = s.statement_of(node) in _lines_of_the_rotation(s.function_of(node) or node)
    return "wrong-rotation" if is_there else ""


@lru_cache
def _lines_of_the_rotation(function: ast.AST) -> set[ast.Assign]:
    """Those that use the sine and the cosine, or that work out a number which they come from."""
    lines = {x for x in ast.walk(function) if isinstance(x, ast.Assign)}
    named = {x: target.id for x in lines if isinstance(target := x.targets[0], ast.Name)}
    turns = {"c", "s"} | {name for x, name in named.items() if _is_trigonometry(x)}
    uses = {x for x in lines if _is_trigonometry(x) or _names(x) & turns}
    for _ in range(3):  # from the sine back to the tangent, and to the ratio that it comes from
        turns |= {y for x, name in named.items() if name in turns for y in _names(x.value)}
    sources = {x for x, name in named.items() if name in turns}
    return uses | sources if _has_a_rotation(function) else set()


def _is_trigonometry(node: ast.AST) -> bool:
    return any(called(x) in ("cos", "sin", *ANGLES) for x in ast.walk(node))


def _names(node: ast.AST) -> set[str]:
    return {x.id for x in ast.walk(node) if isinstance(x, ast.Name)}
