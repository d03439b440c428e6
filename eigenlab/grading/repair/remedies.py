"""Edits that mend one well-known mistake each: the lines that a teacher would write in."""

import ast
import re
from collections.abc import Iterator
from itertools import product

from eigenlab.grading.interface.arguments import SHIFT
from eigenlab.grading.process.programs import called
from eigenlab.grading.repair.phrases import (
    A_QR,
    A_SHIFT,
    EIGS,
    MATRICES,
    VECTORS,
    assigned_in,
    atom,
    is_a_fixed_entry,
    is_in_a_loop,
    loops_around,
    named,
    shape_of,
)
from eigenlab.grading.repair.source import Edit, Source, span

# To hand a step to a library teaches least, so that is offered only where nothing else works.
LAST_RESORT = "wrong-factors"


def _first_lines(s: Source, node: ast.AST) -> Iterator[Edit]:
    function = s.parents.get(node)
    if not isinstance(function, ast.FunctionDef):
        return
    if [node] != (function.body[1:2] if ast.get_docstring(function) else function.body[:1]):
        return
    unset = {getattr(x, "id", "") for x in ast.walk(function)} - set(s.shapes_at(node))
    given = [x.arg for x in function.args.args]
    arrays = [x for x in given if x in named(s, node, ("matrix", "vector"))]
    as_floats = [f"{x} = {s.numpy}array({x}, dtype=float)" for x in arrays]
    for lines in [*as_floats, s.indent(node).join(as_floats)] if arrays else []:
        yield s.before(node, lines, "integer-truncation")
    for name in (x for x in given if x in named(s, node, MATRICES)):
        for order in sorted(unset & {"n", "N"}):
            yield s.before(node, f"{order} = len({name})", "raises")
        if s.shapes_at(node)[name] == "matrix":
            yield s.before(node, f"{name} = {name} - {name}.mean(axis=0)", "not-centred")


def _rayleigh_quotient(s: Source, node: ast.AST) -> Iterator[Edit]:
    """In place of a length, a largest entry or a ratio, wherever that is kept or returned."""
    if not _may_be_the_value(s, node):
        return
    for x, y in product(named(s, node, VECTORS)[:4], repeat=2):
        if x != y and s.shapes_at(node)[x] == "list":
            yield s.edit(node, f"sum(p * q for p, q in zip({x}, {y}))", "sign-lost")
        elif x < y and s.shapes_at(node)[x] == "vector":
            yield s.edit(node, f"{x} @ {y}", "sign-lost")
    for x, a in product(named(s, node, VECTORS)[:4], named(s, node, MATRICES)[:2]):
        quotient = {
            "vector": f"{x} @ {a} @ {x} / ({x} @ {x})",
            "column": f"({x}.T @ {a} @ {x} / ({x}.T @ {x})).item()",
            "list": f"sum(p * e * q for p, row in zip({x}, {a}) for e, q in zip(row, {x}))"
            f" / sum(p * p for p in {x})",
        }
        yield s.edit(node, quotient[s.shapes_at(node)[x]], "sign-lost")


def _may_be_the_value(s: Source, node: ast.AST) -> bool:
    parent = s.parents.get(node)
    if isinstance(parent, ast.Assign) and node is parent.value:
        return shape_of(s, parent.targets[0]) in ("number", "") and _is_a_size(node)
    is_a_part = isinstance(parent, ast.Tuple | ast.List | ast.Dict | ast.Return)
    is_returned = (
        is_a_part and isinstance(node, ast.expr) and isinstance(s.statement_of(node), ast.Return)
    )
    return is_returned and (_is_a_size(node) or shape_of(s, node) == "number")


def _is_a_size(node: ast.AST) -> bool:
    sizes = ("norm", "max", "amax", "sqrt", "hypot", "abs", "mean")
    return any(called(x) in sizes or isinstance(x, ast.Div) for x in ast.walk(node))


def _largest_entry(s: Source, node: ast.AST) -> Iterator[Edit]:
    if isinstance(node, ast.Subscript) and is_a_fixed_entry(s, node):
        x = s[node.value]
        if shape_of(s, node.value) == "list":
            yield s.edit(node, f"max({x}, key=abs)", "one-entry")
        else:
            yield s.edit(
                node.slice, re.sub("^-?[01]", f"abs({x}).argmax()", s[node.slice]), "one-entry"
            )


def _random_start(s: Source, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Call(args=[size, *_]) if called(node) == "ones":
            yield s.edit(node, f"{s.numpy}random.standard_normal({s[size]})", "bad-start")
        case ast.Assign([target], value) if shape_of(s, target) in (*VECTORS, "rows"):
            constants = {x.value for x in ast.walk(value) if isinstance(x, ast.Constant)}
            if constants & {0, 1} or called(value) == "zeros":
                draw = _drawn_afresh(s, node, s[target])
                yield s.edit(node, f"{s[node]}{s.indent(node)}{draw}", "bad-start")
        case ast.For() | ast.While() if not is_in_a_loop(s, node):
            for name in (x for x in named(s, node, VECTORS) if x in assigned_in(node)):
                yield s.before(node, _drawn_afresh(s, node, name), "bad-start")


def _drawn_afresh(s: Source, node: ast.AST, name: str) -> str:
    if entry := {"list": "gauss(0, 1)", "rows": "[gauss(0, 1)]"}.get(s.shapes_at(node)[name]):
        return f"from random import gauss{s.indent(node)}{name} = [{entry} for _ in {name}]"
    return f"{name} = {s.numpy}random.standard_normal({s.numpy}shape({name}))"


def fresh_names(s: Source, node: ast.AST) -> Iterator[Edit]:
    """A statement in a loop reads the matrix or vector as it was before the loop."""
    if not isinstance(node, ast.Assign) or not (loops := loops_around(s, node)):
        return
    renewed = assigned_in(loops[-1])
    read = {x.id: shape_of(s, x) for x in ast.walk(node.value) if isinstance(x, ast.Name)}
    for old, shape in read.items():
        if old not in renewed and shape in VECTORS + MATRICES:
            for new in (x for x in named(s, node, (shape,)) if x in renewed):
                yield s.edit(
                    node.value, re.sub(rf"(?<![.\w]){old}\b", new, s[node.value]), "stale-value"
                )


def swapped_names(s: Source, node: ast.AST) -> Iterator[Edit]:
    """Of two that are unpacked. It is a known mistake in `vectors, values = eig(...)`."""
    match node:
        case ast.Assign([ast.Tuple([first, second]) | ast.List([first, second])], call):
            is_named = "vec" in s[first].lower() and "val" in s[second].lower()
            kind = "unpacked-backwards" if is_named and called(call) in EIGS else ""
            yield s.edit(first, f"{s[second]}, {s[first]}", kind, last=second)


def _parameters(s: Source, node: ast.AST) -> Iterator[Edit]:
    """The matrix of the demonstration is read, in place of the one that was given."""
    if isinstance(node, ast.Name) and (function := s.function_of(node)) and s.is_global(node):
        for name in (x.arg for x in function.args.args if x.arg in named(s, node, MATRICES)):
            yield s.edit(node, name, "ignores-input")


def _stored_means(s: Source, node: ast.AST) -> Iterator[Edit]:
    if called(node) in ("mean", "average"):
        for name in named(s, node, VECTORS + MATRICES):
            if re.fullmatch(r"self\..*(mean|mu|avg|cent).*", name, re.IGNORECASE):
                yield s.edit(node, name, "mean-not-kept")


def _shifts(s: Source, node: ast.AST) -> Iterator[Edit]:
    """A shift off the midpoint, by an amount that vanishes as it converges; or no shift."""
    match node:
        case ast.Subscript(matrix, ast.Tuple([i, j]), ast.Load()) | ast.Subscript(
            ast.Subscript(matrix, i), j, ast.Load()
        ) if s[i] == s[j] and is_in_a_loop(s, node) and _is_beside_a_qr(s, node):
            beside = f"{s[matrix]}[{s[i]}][{s[j]} - 1]"
            yield s.edit(node, f"({s[node]} + 0.1 * {beside})", "shift-stall")
        case ast.Assign([ast.Name(name)], value) if A_SHIFT.fullmatch(name):
            yield s.edit(value, "0", "shift-stall")


def _shift_undone(s: Source, node: ast.AST) -> Iterator[Edit]:
    if isinstance(s.parents.get(node), ast.Return | ast.Tuple) and isinstance(node, ast.expr):
        shifts = (x for x in named(s, node, ("number",)) if re.search(SHIFT, x.lower()))
        for shift in shifts if isinstance(s.statement_of(node), ast.Return) else ():
            yield s.edit(node, f"{s[node]} + {shift}", "wrong-shift")


def _is_beside_a_qr(s: Source, node: ast.AST) -> bool:
    calls = map(called, ast.walk(s.function_of(node) or node))
    return any(map(A_QR.search, calls)) or "q" in map(str.lower, named(s, node, MATRICES))


def _library_factors(s: Source, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Assign([target], ast.Call(args=[matrix, *_]) as call) if (
            "linalg" not in s[call.func]
        ):
            q, *r = getattr(target, "elts", [target])
            is_named = s[q].startswith(("q", "Q")) or (r and A_QR.search(called(call)))
            if len(r) < 2 and is_named and shape_of(s, q) in MATRICES:
                factors = f"{s.numpy}linalg.qr({s[matrix]})"
                if shape_of(s, q) == "rows":
                    factors = f"[x.tolist() for x in {factors}]"
                yield s.edit(node, f"{s[target]} = {factors}{'' if r else '[0]'}", LAST_RESORT)


def _matrix_products(s: Source, node: ast.AST) -> Iterator[Edit]:
    """Every * between matrices at once. It is a matrix product for NumPy's matrix class alone."""

    def is_matrix(x: ast.expr) -> bool:
        match x:
            case ast.BinOp(left, ast.Mult() | ast.MatMult(), right):
                return is_matrix(left) and is_matrix(right)
            case ast.Attribute(inner, "T") | ast.Call(ast.Attribute(inner, "transpose"), []):
                return is_matrix(inner)
            case ast.Call(args=[inner]) if called(x) in ("transpose", "inv"):
                return is_matrix(inner)
        return shape_of(s, x) in ("matrix", "column", "vector")

    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult) and is_matrix(node):
        start, end = span(node.left)[1], span(node.right)[0]
        yield Edit(s, start, end, s.between(start, end).replace("*", "@"), "elementwise-product")


def _kept_reduction(s: Source, node: ast.AST) -> Iterator[Edit]:
    """The vectors must start from the reduction's Q; or else the reduction must go."""
    if isinstance(node, ast.Call) and node.args and re.search("hess|tridiag", called(node).lower()):
        yield s.edit(node, atom(s, node.args[0]), "vectors-not-accumulated")
    elif called(node) in ("eye", "identity") and not is_in_a_loop(s, node):
        for q in (x for x in named(s, node, MATRICES) if x.startswith(("q", "Q"))):
            yield s.edit(node, q, "vectors-not-accumulated")


REMEDIES = [
    _first_lines, _matrix_products, _rayleigh_quotient, _largest_entry, _random_start, fresh_names,
    _parameters, _stored_means, _shifts, _shift_undone, _kept_reduction, _library_factors,
]  # fmt: skip
