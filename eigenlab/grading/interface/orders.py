"""Recognising code that is written for one order, or for one number of columns."""

import ast
from contextlib import suppress
from typing import Any

from eigenlab.grading.cases import Course
from eigenlab.grading.interface.arguments import Calling
from eigenlab.grading.interface.attempts import GOOD, Prober
from eigenlab.grading.process.programs import parsed
from eigenlab.grading.process.protocol import Blame, NotRun, Outcome, Spot
from eigenlab.grading.trials import Examiner
from eigenlab.solvers.symmetric.tridiagonal import Tridiagonal

_ORDERS = range(2, 7)
_LARGEST_GRADED, _LARGEST = 10, 300  # beyond the first, well separated values fade into rounding


def only_order(prober: Prober, callings: list[Calling]) -> int | None:
    """The order, if one of the callings shows it."""
    examiner, is_pca = prober.examiner, prober.course.is_pca
    for calling in callings:
        examiner.calling = calling
        outcomes = {n: examiner.outcome(Course(is_pca, order=n).probes[0].rows) for n in _ORDERS}
        tests = [_by_errors] if is_pca else [_by_errors, _corner, _larger_order, _pairs_only]
        if order := next(filter(None, (test(prober, outcomes) for test in tests)), None):
            return order
    return None


def _by_errors(prober: Prober, outcomes: dict[int, Outcome]) -> int | None:
    """The order beside which it breaks."""
    working = [n for n, x in outcomes.items() if not x.failure and _mentions(x.value, n)]
    working = working or _gets_farther(outcomes)
    if not working or (prober.course.is_pca and working[1:]):
        return None  # a PCA may merely need as many columns as it keeps components
    smaller = [x for n, x in outcomes.items() if n < working[0]]
    if smaller and all(x.blame in (Blame.EITHER, Blame.CALLER) for x in smaller):
        return working[0]
    larger = [x for n, x in outcomes.items() if n > working[-1]]
    is_fair = larger and all(_is_fair_beyond(working, prober.examiner, x) for x in larger)
    return working[-1] if is_fair else None


def _gets_farther(outcomes: dict[int, Outcome]) -> list[int]:
    """The order, if any, that alone gets past the line at which all others stop."""
    spots = [x.spot for x in outcomes.values()]
    alone = [n for n, x in outcomes.items() if spots.count(x.spot) == 1]
    return alone if len(set(spots)) == 2 else []


def _is_fair_beyond(working: list[int], examiner: Examiner, outcome: Outcome) -> bool:
    """Many a mistake spares the small orders, so an error needs more: a list of that length."""
    if outcome.blame is Blame.EITHER and outcome.spot and not outcome.gave_up:
        nodes = _nodes(examiner, outcome.spot)
        if working == [2]:
            longest = max((len(x.elts) for x in nodes if isinstance(x, ast.List)), default=0)
            return longest == 2 or any(_unpacks_a_row(x, outcome.spot.line) for x in nodes)
        bodies = (x for f in nodes if isinstance(f, ast.FunctionDef) for x in ast.walk(f))
        return any(_is_a_start(x, working[-1]) for x in bodies)
    return working == [2] and (outcome.gave_up or not outcome.failure)


def _is_a_start(node: ast.AST, n: int) -> bool:
    """Whether it is a list of n ones, or a column of them."""
    entries = [ast.unparse(x).strip("[]") for x in node.elts] if isinstance(node, ast.List) else []
    return len(entries) == n and set(entries) <= {"1", "1.0"}


def _nodes(examiner: Examiner, spot: Spot) -> list[ast.AST]:
    with suppress(SyntaxError, ValueError):
        return list(ast.walk(parsed(examiner.runner.text_of(spot.file))))
    return []


def _larger_order(prober: Prober, outcomes: dict[int, Outcome]) -> int | None:
    """A number in the file, at which it runs, where all small matrices stop at one line."""
    spot, *others = {x.spot if x.blame is Blame.EITHER else None for x in outcomes.values()}
    if others or spot is None:
        return None
    constants = (x for x in _nodes(prober.examiner, spot) if isinstance(x, ast.Constant))
    numbers = [(x.value, x.lineno) for x in constants if type(x.value) is int]
    for n in sorted({n for n, _ in numbers if _ORDERS[-1] < n <= _LARGEST})[:5]:
        a = Tridiagonal([2.0**-i for i in range(n)], [0.01] * (n - 1)).dense()
        outcome = prober.examiner.outcome(a)
        if not outcome.failure or (outcome.hung and (n, spot.line) in numbers):
            if n > _LARGEST_GRADED:
                raise NotRun(f"It is written for order {n}. Take the order from the matrix.")
            return n
    return None


def _pairs_only(prober: Prober, outcomes: dict[int, Outcome]) -> int | None:
    """2, if it is right there, and what it returns for a larger matrix has not even the shape."""
    if any(x.failure for x in outcomes.values()):
        return None
    attempt = prober._replace(course=Course(order=2)).tried(prober.examiner.calling)
    if attempt.cost >= GOOD:
        return None
    prober.examiner.reader = attempt.reader
    trials = [prober.examiner.trial(Course(order=n).probes[0]) for n in _ORDERS[1:]]
    prober.examiner.reader = None
    return 2 if all(x.is_misshapen for x in trials) else None


def _unpacks_a_row(node: ast.AST, line: int) -> bool:
    """As `a, b = matrix[0]` does, or `(a, b), (c, d) = matrix`."""
    match node:
        case ast.Assign([ast.Tuple([_, _]) | ast.List([_, _])], ast.Subscript() | ast.Name()):
            return node.lineno == line
    return False


def _corner(prober: Prober, outcomes: dict[int, Outcome]) -> int | None:
    """How much it reads of a larger matrix, if its answer depends on that corner alone."""
    *smaller, n = outcomes
    large, answer = Course(order=n).probes[0].rows, outcomes[n].value
    if answer is None or answer == outcomes[n - 1].value:
        return None
    corners = ((k, [row[:k] for row in large[:k]]) for k in smaller)
    return next((k for k, a in corners if prober.examiner.outcome(a).value == answer), None)


def _mentions(value: Any, n: int) -> bool:
    """Whether an answer is a lone number, or holds a list of length n."""
    if isinstance(value, list | dict):
        inner = value.values() if isinstance(value, dict) else value
        is_flat = not any(isinstance(x, list | dict) for x in inner)
        return (
            len(value) == n
            or (is_flat and n > 2)
            or any(_mentions(x, n) for x in inner if isinstance(x, list | dict))
        )
    return value is not None
