"""Edits that change when an iteration stops."""

import ast
import re
from collections.abc import Iterator
from itertools import product

from eigenlab.grading.interface.arguments import TOLERANCE
from eigenlab.grading.process.programs import called
from eigenlab.grading.repair.phrases import (
    MATRICES,
    VECTORS,
    atom,
    bracketed,
    is_in_a_loop,
    named,
    shape_of,
)
from eigenlab.grading.repair.source import Edit, Source, span


def _up_to_sign(s: Source, node: ast.AST) -> Iterator[Edit]:
    if called(node) in ("allclose", "array_equal") and isinstance(node, ast.Call) and node.args[1:]:
        other = s[node].replace(s[node.args[0]], f"-{atom(s, node.args[0])}", 1)
        yield s.edit(node, f"({s[node]} or {other})", "sign-flip")
        yield s.edit(node, f"{s[node][:-1]}, rtol=0, atol=1e-12)", "stopped-early")
    elif (
        isinstance(node, ast.BinOp)
        and isinstance(node.op, ast.Sub)
        and shape_of(s, node.left) in VECTORS
    ):
        for outer in (x for x in s.ancestors(node) if isinstance(x, ast.Call | ast.Compare)):
            other = s[outer].replace(s[node], f"{s[node.left]} + {bracketed(s, node.right)}")
            if isinstance(outer, ast.Call):
                yield s.edit(outer, f"min({s[outer]}, {other})", "sign-flip")
        yield s.edit(node, f"abs({s[node.left]}) - abs({s[node.right]})", "sign-flip")


def _stopping_tests(s: Source, node: ast.AST) -> Iterator[Edit]:
    """The residual or the off-diagonal part, in place of whatever is held to the tolerance."""
    match node:
        case ast.Compare(measure, [_], [bound]) if _is_tolerance(s, bound) and is_in_a_loop(
            s, node
        ):
            np, shapes = s.numpy, s.shapes_at(node)
            for x, a in product(
                named(s, node, ("vector", "column"))[:4], named(s, node, MATRICES)[:2]
            ):
                value = f"({x}.T @ {a} @ {x} / ({x}.T @ {x})).item()"
                yield s.edit(measure, f"{np}linalg.norm({a} @ {x} - {value} * {x})", "wrong-stop")
            for a in named(s, node, MATRICES)[:4]:
                below = {
                    "matrix": f"abs({np}tril({a}, -1)).max()",
                    "rows": f"sum(abs(e) for r, row in enumerate({a}) for e in row[:r])",
                }
                yield s.edit(measure, below[shapes[a]], "wrong-stop")
        case ast.While(ast.Constant(), [*_, last, ast.Break()]):
            start = span(node)[0]
            rounds = s.between(span(node.test)[1], span(last)[1])
            yield Edit(
                s,
                start,
                span(node)[1],
                f"for _ in range(200){rounds[rounds.index(':') :]}",
                "wrong-stop",
            )


def _more_sweeps(s: Source, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.For(ast.Name(counter), ast.Call(ast.Name("range"), [count])):
            used = {getattr(x, "id", "") for line in node.body for x in ast.walk(line)}
            if not isinstance(count, ast.Constant) and counter not in used:
                yield s.edit(count, f"50 * {bracketed(s, count)}", "stopped-early")
    is_outermost = isinstance(s.parents.get(node), ast.FunctionDef)
    if is_outermost and isinstance(node, ast.For) and isinstance(node.body[0], ast.For):
        line = s.indent(node)
        deeper = s.indent(node.body[0]).removeprefix(line)
        sweep = s[node].replace("\n", "\n" + deeper)
        yield s.edit(node, f"for _ in range(20):{line}{deeper}{sweep}", "stopped-early")


def _is_tolerance(s: Source, node: ast.expr) -> bool:
    if isinstance(node, ast.Constant):
        return isinstance(node.value, float) and 0 < node.value < 0.1
    name = getattr(node, "id", None) or getattr(node, "attr", "")
    function = s.function_of(node)
    is_given = function and name in [x.arg for x in function.args.args]
    return bool(re.search(TOLERANCE, name.lower()) or (is_given and shape_of(s, node) == "number"))


STOPS = [_up_to_sign, _stopping_tests, _more_sweeps]
