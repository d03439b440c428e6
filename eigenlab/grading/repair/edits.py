"""The small edits that are tried. Each rule takes a node of the syntax tree, and offers new text.

A rule that mends one known mistake names it, so that its success is evidence for that kind.
"""

import ast
import re
from collections.abc import Callable, Iterator
from itertools import pairwise, product

from eigenlab.grading.process.programs import called
from eigenlab.grading.repair.breakages import BREAKAGES
from eigenlab.grading.repair.guards import GUARDS
from eigenlab.grading.repair.phrases import (
    ANGLES,
    EIGS,
    MATRICES,
    VECTORS,
    atom,
    bracketed,
    is_in_a_loop,
    named,
    rotation_kind,
    shape_of,
)
from eigenlab.grading.repair.remedies import REMEDIES, swapped_names
from eigenlab.grading.repair.source import Edit, Source, span
from eigenlab.grading.repair.stops import STOPS

Rule = Callable[[Source, ast.AST], Iterator[Edit]]

_PRODUCTS = ("dot", "matmul", "outer")
_OPERATORS = {ast.Add: ["-"], ast.Sub: ["+"], ast.Mult: ["/", "@"], ast.Div: ["*"], ast.MatMult: []}
_COMPARISONS = {
    ast.Lt: [">", "<="],
    ast.Gt: ["<", ">="],
    ast.LtE: [">=", "<"],
    ast.GtE: ["<=", ">"],
}


def edits_of(source: Source) -> list[Edit]:
    """Every edit to the code that ran; those of the earlier rules first."""
    nodes = source.nodes
    edits: dict[tuple[object, ...], Edit] = {}
    for edit in (edit for rule in _RULES for node in nodes for edit in rule(source, node)):
        edits.setdefault(edit[:4], edit)
    return list(edits.values())


def alike(edits: list[Edit]) -> list[list[Edit]]:
    """The sets of edits that make the same change in several places, as a habit needs."""
    groups: dict[tuple[object, ...], list[Edit]] = {}
    for edit in sorted(edits, key=lambda edit: edit.start):
        old = edit.source.between(edit.start, edit.end)
        if edit.kind in ("rounded", "elementwise-product", "negative-root"):
            group = groups.setdefault((edit.source, edit.kind), [])
            group += [edit] if not group or group[-1].end < edit.start else []
        elif (edit.kind and old) or edit.kind == "integer-truncation":
            groups.setdefault((edit.source, old, edit.text), []).append(edit)
    return [group for group in groups.values() if group[1:]]


def _absolute_values(s: Source, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Compare(left, [_], [right]):
            for side in (
                x for x in (left, right) if called(x) != "abs" and not isinstance(x, ast.Constant)
            ):
                yield s.edit(side, f"abs({s[side]})", "signed-test")
        case ast.BinOp(op=ast.Div(), right=bottom) if not isinstance(bottom, ast.Constant):
            yield s.edit(bottom, f"abs({s[bottom]})", rotation_kind(s, node) or "signed-test")
        case ast.Call(args=[argument]) if called(node) in ("abs", "fabs", "absolute"):
            if not isinstance(s.parents[node], ast.Compare):
                yield s.edit(node, atom(s, argument), "sign-lost")
        case ast.Call(args=[argument]) if called(node) in ("max", "amax", "argmax", "argsort"):
            if called(node) in ("max", "amax"):
                # `from numpy import *` brings in a max that takes no key.
                for largest in "max({}, key=abs)", "sorted({}, key=abs)[-1]":
                    yield s.edit(node, largest.format(s[argument]), "signed-test")
            yield s.edit(argument, f"abs({s[argument]})", "signed-test")
        case ast.keyword("key", ast.Lambda(body=size)):
            yield s.edit(size, f"abs({s[size]})", "signed-test")
        case ast.Call(ast.Attribute(owner, "max"), []):
            yield s.edit(node, f"max({s[owner]}.flat, key=abs)", "signed-test")
        case ast.Assign([target], value) if shape_of(s, target) == "number" and not isinstance(
            value, ast.Constant
        ):
            yield s.edit(value, f"abs({s[value]})", "signed-test")


def _signs(s: Source, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.UnaryOp(ast.USub(), operand):
            yield s.edit(node, bracketed(s, operand), rotation_kind(s, node))
        case ast.Assign([target], value) if shape_of(s, target) in (
            "number",
            "",
        ) and not isinstance(
            value, ast.Constant | ast.UnaryOp | ast.List | ast.Tuple | ast.ListComp
        ):
            yield s.edit(value, f"-{bracketed(s, value)}", rotation_kind(s, node))
        case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
            kind = rotation_kind(s, node)
            for symbol in _OPERATORS[type(operator)]:
                second = bracketed(s, right) if symbol in "+-" else atom(s, right)
                yield s.edit(node, f"{bracketed(s, left)} {symbol} {second}", kind)
            if isinstance(operator, ast.Sub | ast.Div | ast.MatMult):
                symbol = {ast.Sub: "-", ast.Div: "/", ast.MatMult: "@"}[type(operator)]
                yield s.edit(node, f"{bracketed(s, right)} {symbol} {atom(s, left)}", kind)
        case ast.AugAssign(target, ast.Add() | ast.Sub() as operator, value):
            yield s.edit(
                node, f"{s[target]} {'-' if isinstance(operator, ast.Add) else '+'}= {s[value]}"
            )


def _factors(s: Source, node: ast.AST) -> Iterator[Edit]:
    match node:
        case (
            ast.Call(args=[number, ast.Constant()])
            | ast.Call(args=[number], keywords=[ast.keyword("decimals" | "ndigits")])
            | ast.Call(ast.Attribute(number), [ast.Constant()])
        ) if called(node) in ("round", "around"):
            yield s.edit(node, atom(s, number), "rounded")
        case ast.Name() if (
            isinstance(s.statement_of(node), ast.Return) and shape_of(s, node) == "number"
        ):
            yield s.edit(node, f"1 / {s[node]}", "not-inverted")
        case ast.Call() if called(node) in ANGLES:
            yield s.edit(node, f"{s[node]} / 2", "wrong-rotation")
        case ast.BinOp(op=ast.Div(), left=top) if rotation_kind(s, node):
            yield s.edit(top, f"2 * {bracketed(s, top)}", "wrong-rotation")
            yield s.edit(top, f"0.5 * {bracketed(s, top)}", "wrong-rotation")
        case ast.Assign([target], value) if shape_of(s, target) in ("vector", "column"):
            yield s.edit(value, f"{bracketed(s, value)} / {s.numpy}linalg.norm({s[value]})")
            yield s.edit(value, f"{atom(s, value)} ** 2", "deviations-for-variances")


def _transposes(s: Source, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Attribute(module, "multiply"):
            yield s.edit(node, f"{s[module]}.matmul", "elementwise-product")
        case ast.Call(args=[matrix]) if called(node) in ("transpose", "fliplr", "flipud", "flip"):
            yield s.edit(node, atom(s, matrix))
        case ast.Attribute(matrix, "T"):
            yield s.edit(node, atom(s, matrix))
        case ast.Subscript(matrix, ast.Tuple([i, j])):
            yield s.edit(node.slice, f"{s[j]}, {s[i]}", "transposed" if ":" in (s[i], s[j]) else "")
        case ast.Subscript(ast.Subscript(matrix, i), j):
            yield s.edit(node, f"{s[matrix]}[{s[j]}][{s[i]}]")
        case ast.Subscript(matrix, i) if shape_of(s, matrix) == "matrix":
            yield s.edit(i, f":, {s[i]}", "transposed")
            yield s.edit(matrix, f"{s[matrix]}.T", "transposed")
        case ast.Subscript(matrix, i, ast.Load()) if shape_of(s, matrix) == "rows":
            if not isinstance(s.parents[node], ast.Subscript):
                yield s.edit(node, f"[row[{s[i]}] for row in {s[matrix]}]", "transposed")
        case ast.Name(ctx=ast.Load()) if shape_of(s, node) == "matrix" and not isinstance(
            s.parents[node], ast.Subscript | ast.Attribute
        ):
            yield s.edit(node, f"{s[node]}.T")
        case ast.Call(args=[left, right]) if called(node) in _PRODUCTS or all(
            shape_of(s, x) for x in node.args
        ):
            yield s.edit(left, f"{s[right]}, {s[left]}", last=right)
        case ast.Call(ast.Attribute(left, "dot"), [right]):
            yield s.edit(node, f"{atom(s, right)}.dot({s[left]})")


def _axes_and_orders(s: Source, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.keyword("axis" | "rowvar" | "reverse", ast.Constant(value)) if value in (0, 1):
            other = not value if isinstance(value, bool) else 1 - int(bool(value))
            yield s.edit(node.value, str(other), "not-leading" if node.arg == "reverse" else "")
        case ast.Attribute(owner, "sum"):
            yield s.edit(node, f"{s[owner]}.mean", "not-centred")
        case ast.Call(args=arguments, keywords=[]) if called(node) in ("mean", "std", "cov"):
            extra = "rowvar=False" if called(node) == "cov" else "axis=0"
            yield s.edit(
                node,
                f"{s[node][:-1]}{', ' if arguments else ''}{extra})",
                "" if called(node) == "cov" else "not-centred",
            )
        case ast.Subscript(_, ast.Tuple([ast.Slice(), ast.Slice(ast.UnaryOp(), None, None)])):
            yield s.edit(node, f"{s[node]}[:, ::-1]", "not-leading")
        case ast.Call() if called(node) == "eigh":
            yield s.edit(node, f"[part[..., ::-1] for part in {s[node]}]", "not-leading")
        case ast.Assign([ast.Tuple([_, _, _] as names)], value) if called(value) == "svds":
            u, w, vt = (s[name] for name in names)
            parts = f"{u}, {w}, {vt} = {u}[:, ::-1], {w}[::-1], {vt}[::-1]"
            yield s.edit(node, f"{s[node]}{s.indent(node)}{parts}", "not-leading")
        case ast.Call() if called(node) in ("argsort", "sort", "sorted"):
            yield s.edit(node, f"{s[node]}[::-1]", "not-leading")
        case ast.Assign([ast.Tuple([first, second]) | ast.List([first, second])], value):
            yield from swapped_names(s, node)
            if called(value) in EIGS:
                w, v, line = s[first], s[second], s.indent(node)
                order = f"{line}descending = (-{w}.real).argsort()"
                yield s.edit(
                    node,
                    f"{s[node]}{order}{line}{w}, {v} = {w}[descending], {v}[:, descending]",
                    "not-leading",
                )


def _bounds(s: Source, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Compare(left, [operator], [right]):
            test = s.statement_of(node)
            leaves = isinstance(test, ast.If) and isinstance(test.body[-1], ast.Break | ast.Return)
            is_a_stop = isinstance(test, ast.While) or (leaves and is_in_a_loop(s, test))
            kind = "wrong-stop" if is_a_stop else ""
            for symbol in _COMPARISONS.get(type(operator), []):
                yield s.edit(node, f"{s[left]} {symbol} {s[right]}", kind)
        case ast.BoolOp(operator, [left, right]):
            word = "or" if isinstance(operator, ast.And) else "and"
            yield s.edit(
                node,
                f"({s[left]}) {word} ({s[right]})"
                if "\n" in s[node]
                else f"{s[left]} {word} {s[right]}",
            )
        case ast.Call(args=bounds) if called(node) == "range":
            for bound, step in product(bounds, (1, -1)):
                yield s.edit(bound, _moved(s, bound, step))
        case (
            ast.Subscript(slice=ast.Constant(int()) as index) | ast.Slice(upper=ast.expr() as index)
        ):
            yield from (s.edit(index, _moved(s, index, step)) for step in (1, -1))
            if isinstance(node, ast.Slice):
                yield s.edit(index, "")


def _moved(s: Source, node: ast.expr, step: int) -> str:
    match node:
        case ast.Constant(int() as value):
            return str(value + step)
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, ast.Constant(1)) if isinstance(
            sign, ast.Add
        ) == (step < 0):
            return s[left]
    return f"{s[node]} {'+' if step > 0 else '-'} 1"


def _statements(s: Source, node: ast.AST) -> Iterator[Edit]:
    """Assign two at once, keep a copy, move a line up or out of a loop, or leave it out."""
    body = getattr(node, "body", None)
    body = body if isinstance(body, list) else []
    for first, second in pairwise(body):
        if isinstance(first, ast.Assign) and isinstance(second, ast.Assign):
            both = f"{s[first.targets[0]]}, {s[second.targets[0]]} = "
            both += f"{s[first.value]}, {s[second.value]}"
            yield s.edit(first, both, rotation_kind(s, first), last=second)
            yield s.edit(first, f"{s[second]}{s.indent(first)}{s[first]}", last=second)
    if isinstance(node, ast.For | ast.While) and len(body) > 1 and "\n" not in s[body[-1]]:
        yield s.edit(body[-2], f"{s[body[-2]]}{s.indent(node)}{s[body[-1]]}", last=body[-1])
    if (
        isinstance(node, ast.For)
        and body[1:]
        and isinstance(getattr(body[0], "value", 0), ast.Constant)
    ):
        head = s.between(span(node)[0], span(body[0])[0]).rstrip()
        yield s.edit(node, f"{s[body[0]]}{s.indent(node)}{head}", last=body[0])
    if (
        isinstance(node, ast.Assign)
        and isinstance(node.value, ast.Name | ast.Subscript)
        and shape_of(s, node.targets[0]) in VECTORS + MATRICES
    ):
        yield s.edit(node.value, f"{s[node.value]}.copy()")
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Break):
        yield s.edit(node, "pass")


def _other_names(s: Source, node: ast.AST) -> Iterator[Edit]:
    """Another variable that held the same kind of thing, or the length of another thing."""
    if (
        isinstance(node, ast.Name)
        and isinstance(node.ctx, ast.Load)
        and (shape := shape_of(s, node))
    ):
        parent = s.parents[node]
        is_a_contrast = isinstance(getattr(parent, "op", parent), ast.Sub | ast.Compare)
        beside = ast.walk(parent) if is_a_contrast else [node]  # x - x mends nothing
        taken = {getattr(x, "id", "") for x in beside}
        # A tolerance or an error is next to 0, and would merely switch another number off.
        others = [
            x
            for x in named(s, node, (shape,))
            if x not in taken and _is_tiny(x) <= _is_tiny(node.id)
        ]
        yield from (s.edit(node, name) for name in others[:5])
    elif isinstance(node, ast.Call) and called(node) == "len" and len(node.args) == 1:
        names = {x.id for x in ast.walk(s.statement_of(node)) if isinstance(x, ast.Name)}
        others = [*sorted(names - {"len"}), f"{atom(s, node.args[0])}[0]"]
        yield from (s.edit(node.args[0], other) for other in others)


def _is_tiny(name: str) -> bool:
    return bool(re.search("tol|eps|err", name, re.IGNORECASE))


_RULES: list[Rule] = [
    *BREAKAGES, *REMEDIES, *GUARDS, *STOPS, _signs, _absolute_values, _transposes, _axes_and_orders,
    _factors, _bounds, _statements, _other_names,
]  # fmt: skip
