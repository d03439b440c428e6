"""How to read what a homemade PCA returns: any of variances, vectors and scores, in any order.

Each part is given the meaning that fits it on the probes. One that fits none, but is shaped like an
answer, is judged as that answer.
"""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate
from statistics import fmean, median
from typing import Any, NamedTuple

from eigenlab.checks.mistakes import Mistake
from eigenlab.checks.principal_components import CONVENTIONS, verify_pca
from eigenlab.checks.reference import outside, spanned
from eigenlab.checks.report import Report, digits_of
from eigenlab.core.errors import InputError
from eigenlab.core.kernels import (
    Row,
    Rows,
    axpy,
    inner,
    matmul,
    matvec,
    norm,
    normalized,
    scaled,
    transposed,
)
from eigenlab.core.scalars import is_finite
from eigenlab.driver.decompositions import svd
from eigenlab.grading.interface.parts import (
    EACH,
    Accuracy,
    Fit,
    Misshapen,
    Place,
    Probe,
    Unreadable,
    describe,
    item_at,
    matrix_at,
    matrix_of,
    places_in,
)
from eigenlab.stats.sample import sample_of

_FITS = 0.02
_SUMS = "sums of squares (the variances, not yet divided)"
_LIKE_AN_ANSWER = re.compile("comp|vec|val|var|score|load|^[wv]_?$", re.IGNORECASE)


class Truth(NamedTuple):
    """The PCA of a table under one convention."""

    z: Rows  # centred, and perhaps scaled
    centre: Row  # in the same units
    scales: Row
    variances: Row
    axes: Rows
    scores: Rows  # a list for each axis
    divisor: int

    def tied_with(self, j: int) -> list[int]:
        """The components that have the variance of component j."""
        return [i for i, w in enumerate(self.variances) if math.isclose(w, self.variances[j])]


def _each(numbers: Row) -> Rows:
    return [[x] for x in numbers]


def _shares(t: Truth, whole: int) -> Row:
    return scaled(whole / sum(t.variances), t.variances)


# For each meaning, what every component has of it.
MEANINGS: dict[str, Callable[[Truth], Rows]] = {
    "variances": lambda t: _each(t.variances),
    "vectors": lambda t: t.axes,
    "scores": lambda t: t.scores,
    "uncentred scores": lambda t: [
        [y + inner(t.centre, w) for y in s] for s, w in zip(t.scores, t.axes)
    ],
    "whitened scores": lambda t: [scaled(math.sqrt(t.divisor), normalized(s)) for s in t.scores],
    "left singular vectors": lambda t: list(map(normalized, t.scores)),
    "shares": lambda t: _each(_shares(t, 1)),
    "percentages": lambda t: _each(_shares(t, 100)),
    "cumulative shares": lambda t: _each(list(accumulate(_shares(t, 1)))),
    "cumulative percentages": lambda t: _each(list(accumulate(_shares(t, 100)))),
    _SUMS: lambda t: _each(scaled(t.divisor, t.variances)),
    "singular values": lambda t: _each([math.sqrt(w * t.divisor) for w in t.variances]),
}
_SCORES = ("scores", "uncentred scores", "whitened scores", "left singular vectors")


class Part(NamedTuple):
    place: Place
    meaning: str
    in_rows: bool  # whether each row belongs to a component

    def items(self, value: Any) -> Rows:
        rows = matrix_at(value, self.place)
        if not all(is_finite(x) for row in rows for x in row):
            raise Unreadable("returned NaN or an infinity")
        is_one_list = len(rows) == 1 and self.meaning in ("vectors", *_SCORES)
        return rows if self.in_rows or is_one_list else transposed(rows)

    def fit(self, value: Any, truth: Truth) -> tuple[float, list[int]]:
        """Its error, and the true component that each of its items is nearest to."""
        items, true = self.items(value), MEANINGS[self.meaning](truth)
        if len(items[0]) != len(true[0]) or len(items) > len(truth.centre):
            raise Misshapen(
                f"returned {len(items)} x {len(items[0])} numbers for the {self.meaning}"
            )
        size, worst, places = max(map(norm, true)) or 1.0, 0.0, []
        for j, item in enumerate(items):
            if len(item) > 1 and (j >= len(true) or truth.variances[j] < 1e-9 * truth.variances[0]):
                places.append(j)  # a component without variance has no direction to get right
                continue
            item = list(map(complex, item))
            errors = [self._error(item, other, size) for other in true]
            errors += [abs(item[0]) / size] * (len(items) - len(true))
            if len(item) > 1 and len(tied := truth.tied_with(j)) > 1:  # any mix of those will do
                basis = spanned([normalized(true[i]) for i in tied], 1e-9)
                errors[j] = norm(outside(item, basis)) / norm(item) if any(item) else 1.0
            places.append(j if errors[j] < _FITS / 10 else errors.index(min(errors)))
            worst = max(worst, errors[places[-1]])
        return worst, places

    def _error(self, item: Row, true: Row, size: float) -> float:
        if len(item) == 1:
            return float(abs(item[0] - true[0]) / size)
        if self.meaning == "vectors":
            item = normalized(item) if any(item) else item
        return float(min(norm(axpy(sign, true, item)) for sign in (1, -1)) / (norm(true) or 1))


class PCAReading(NamedTuple):
    read: tuple[Part, ...]  # the scores first, then the vectors, then the rest

    @property
    def parts(self) -> set[str]:
        names = {"variances": "values", "vectors": "vectors"} | dict.fromkeys(_SCORES, "scores")
        return {names[part.meaning] for part in self.read if part.meaning in names} | {"all"}

    def measure(self, a: Rows, value: Any, is_strict: bool) -> Accuracy:
        options = ([part.fit(value, truth) for part in self.read] for truth in truths(a))
        fits = min(options, key=lambda fits: max(error for error, _ in fits))
        errors: dict[bool, list[float]] = {True: [], False: []}
        for part, (error, _) in zip(self.read, fits):
            errors[part.meaning in ("vectors", *_SCORES)].append(error)
        values, vectors = (digits_of(max(errors[x])) if errors[x] else None for x in (False, True))
        reached = Accuracy(values, vectors)
        return (
            reached._replace(flaw=_disorder([x for _, x in fits], len(a[0])))
            if reached.reaches(3)
            else reached
        )

    def gist(self, value: Any) -> Row:
        """Numbers of an answer that neither signs nor the origin of the scores can change."""
        numbers = []
        for part in self.read:
            for item in part.items(value):
                mean = sum(item) / len(item) if part.meaning in _SCORES else 0
                numbers += [abs(x - mean) for x in item]
        return numbers

    def _report(self, a: Rows, value: Any, digits: float) -> Report | None:
        given = {part.meaning: part.items(value) for part in self.read}
        if "variances" not in given:
            return None
        vectors = given.get("vectors", [])[: len(given["variances"])]
        values = [w + 0.0 for [w] in given["variances"]][: len(vectors) or None]
        with suppress(InputError):
            return verify_pca(a, values, transposed(vectors) or None, digits=digits)
        return None

    def diagnose(self, a: Rows, value: Any, digits: float) -> list[Mistake]:
        report = self._report(a, value, digits)
        return [] if report is None else list(report.mistakes)

    def ratio(self, a: Rows, value: Any) -> float:
        report = self._report(a, value, 8)
        return 0.0 if report is None else report.ratio

    def __str__(self) -> str:
        layout = {True: " as rows", False: " as columns"}
        parts = {
            p.place: p.meaning + (layout[p.in_rows] if p.meaning == "vectors" else "")
            for p in self.read
        }
        return f"It returns {describe(parts)}."


def _disorder(orders: list[list[int]], p: int) -> Mistake | None:
    """What is kept must descend. Beside it, a list of all p may come as its solver left it."""
    unsorted = [order for order in orders if order != list(range(len(order)))]
    if not unsorted:
        return None
    if orders[0] not in unsorted and all(
        sorted(x) == list(range(p)) and x == unsorted[0] for x in unsorted
    ):
        return (
            None
            if len(orders[0]) < p
            else Mistake("mispaired", "Its parts come in different orders.")
        )
    numbers = ", ".join(str(j + 1) for j in unsorted[0])
    return Mistake(
        "not-leading",
        f"The components are true ones, but they are numbers {numbers}, "
        "and not those of largest variance in order.",
    )


def truths(x: Rows) -> list[Truth]:
    """The PCA under each convention."""
    return _truths(tuple(map(tuple, x)))


@lru_cache(maxsize=100)
def _truths(x: tuple[tuple[float, ...], ...]) -> list[Truth]:
    sample, found = sample_of(x), []
    for convention in CONVENTIONS:
        if convention.scale_ddof is None or not any(sample.constant):
            scales = convention.divisors(sample) or [1.0] * sample.shape[1]
            z, divisor = transposed(sample.centered(scales)), sample.divisor(convention.ddof)
            _, s, vt = svd(z)
            centre = [mean / scale for mean, scale in zip(sample.means, scales)]
            scores = [[y or 1e-300 for y in matvec(z, w)] for w in vt.tolist()]
            found.append(
                Truth(z, centre, scales, [x * x / divisor for x in s], vt.tolist(), scores, divisor)
            )
    return found


def find_pca_reading(probes: Sequence[Probe], layout: str | None, words: str) -> Fit | None:
    """The reading that makes the most sense of the parts."""
    x, value = probes[0]
    parts, wholes = list[Part](), list[Place]()
    for place in places_in(value):
        if not any(place[: len(whole)] == whole for whole in wholes):
            with suppress(Unreadable):
                rows = matrix_at(value, place)
                is_a_setting = probes[1:] and rows == matrix_of(item_at(probes[1][1], place))
                if _is_other(x, rows) or (is_a_setting and len(rows) == len(rows[0]) == 1):
                    wholes.append(place)
                elif not _is_pairs(place, probes) and (
                    part := _meaning(place, rows, probes, layout)
                ):
                    wholes.append(place)
                    # Those are the scatter matrix's eigenvalues, and no variances.
                    is_misnamed = part.meaning == _SUMS and "varian" in f"{words} {place}".lower()
                    parts.append(part._replace(meaning="variances") if is_misnamed else part)
    if not parts:
        return None
    reading = PCAReading(
        tuple(sorted(parts, key=lambda p: (p.meaning not in _SCORES, p.meaning != "vectors")))
    )
    return Fit(reading, median(_cost(reading, *probe) for probe in probes))


def _cost(reading: PCAReading, x: Rows, value: Any) -> float:
    """The parts' mean error, so that one wrong part does not hide the others' fit."""
    try:
        errors = ([min(part.fit(value, t)[0], 1) for part in reading.read] for t in truths(x))
        return min(map(fmean, errors))
    except Unreadable:
        return 1.5


def _is_pairs(place: Place, probes: Sequence[Probe]) -> bool:
    """Whether a part is two lists side by side, such as the variances and their shares."""
    halves = (_errors((*place, EACH, i), probes, None) for i in (0, 1))
    return all(
        any(
            x < _FITS / 10
            for part, x in errors.items()
            if part.meaning not in ("vectors", *_SCORES)
        )
        for errors in halves
    )


def _errors(place: Place, probes: Sequence[Probe], layout: str | None) -> dict[Part, float]:
    """For each meaning that a part has the shape for."""
    errors = {}
    for part in (
        Part(place, meaning, in_rows) for meaning in MEANINGS for in_rows in (False, True)
    ):
        if part.meaning != "vectors" or layout in (None, "rows" if part.in_rows else "columns"):
            with suppress(Unreadable):
                errors[part] = min(
                    min(part.fit(value, t)[0] for t in truths(x)) for x, value in probes
                )
    return errors


def _meaning(place: Place, rows: Rows, probes: Sequence[Probe], layout: str | None) -> Part | None:
    errors = _errors(place, probes, layout)
    if errors and min(errors.values()) < _FITS / 10:
        return min(errors, key=lambda part: round(errors[part], 6))
    (x, _), shape = probes[0], (len(rows), len(rows[0]))
    if any(isinstance(key, str) for key in place[-1:]) and not _LIKE_AN_ANSWER.search(place[-1]):
        return None
    usual = [part for part in errors if part.meaning in ("variances", "vectors", "scores")]
    if shape == (1, 1):
        return None
    if usual:
        return min(
            usual, key=lambda part: (shape[0] == 1 and part.meaning == "vectors", errors[part])
        )
    # It has NaN in it, or a shape that no answer has.
    is_tall = len(x) in shape or (min(shape) > 1 and max(shape) <= len(x[0]))
    return Part(place, "scores", in_rows=False) if is_tall or len(x[0]) in shape else None


def _is_other(x: Rows, rows: Rows) -> bool:
    """Whether a part is a count, an order, or a step on the way, which is not the answer."""
    if (
        len(rows) == 1
        and all(type(t) is int for t in rows[0])
        and (len(rows[0]) == 1 or len(set(rows[0])) > 1)
    ):
        return True
    return any(
        _is_close(form, other) for other in _by_products(x) for form in (rows, transposed(rows))
    )


def _by_products(x: Rows) -> Iterator[Rows]:
    yield x
    yield [[truths(x)[0].centre[j] for j in range(len(x[0]))]] * len(x)
    for t in truths(x):
        yield from ([t.scales], [t.centre], [[s * s for s in t.scales]], t.z)
        yield [scaled(1 / t.divisor, row) for row in matmul(transposed(t.z), t.z)]
        for k in range(1, len(t.axes)):  # the table, rebuilt from k components
            yield (rebuilt := matmul(transposed(t.scores[:k]), t.axes[:k]))
            yield [
                [(y + mean) * s for y, mean, s in zip(row, t.centre, t.scales)] for row in rebuilt
            ]


def _is_close(rows: Rows, other: Rows) -> bool:
    if (len(rows), len(rows[0])) != (len(other), len(other[0])):
        return False
    return all(
        abs(s - t) <= 1e-3 * (1 + abs(t)) for pair in zip(rows, other) for s, t in zip(*pair)
    )
