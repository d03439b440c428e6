"""A reading of a PCA: where its variances, vectors and scores are, and how right they are."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate
from operator import mul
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
    frobenius_norm,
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
    Accuracy,
    Misshapen,
    Place,
    Unreadable,
    describe,
    item_at,
    matrix_at,
    matrix_of,
)
from eigenlab.grading.process.protocol import MOVED
from eigenlab.stats.sample import sample_of

FITS = 0.002  # an error under this shows which meaning, or which component, is meant
SUMS = "sums of squares (the variances, not yet divided)"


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

    def rebuilt(self) -> Iterator[Rows]:
        """The table from its leading components: centred, as it was given, or merely projected."""
        given = [axpy(1, self.centre, row) for row in self.z]
        for k in range(1, len(self.axes)):
            onto = matmul(transposed(self.axes[:k]), self.axes[:k])
            yield (centred := matmul(self.z, onto))
            yield [list(map(mul, axpy(1, self.centre, row), self.scales)) for row in centred]
            yield matmul(given, onto)


def _each(numbers: Row) -> Rows:
    return [[x] for x in numbers]


def _shares(t: Truth, whole: int) -> Row:
    return scaled(whole / (sum(t.variances) or 1), t.variances)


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
    SUMS: lambda t: _each(scaled(t.divisor, t.variances)),
    "singular values": lambda t: _each([math.sqrt(w * t.divisor) for w in t.variances]),
}
# A lone number may be the share of all that is kept. It is for a message, and often rounded.
TOTALS = {"the share that is kept": "cumulative shares", "the percentage": "cumulative percentages"}
MEANINGS |= {total: MEANINGS[each] for total, each in TOTALS.items()}
_ROUNDED = 0.005
REBUILT = "the table, rebuilt from its leading components"
SCORES = ("scores", "uncentred scores", "whitened scores", "left singular vectors")
DIRECTIONS = ("vectors", *SCORES)  # the meanings with a whole list for each component


class Part(NamedTuple):
    place: Place
    meaning: str
    in_rows: bool  # whether each row belongs to a component

    def items(self, value: Any) -> Rows:
        rows = matrix_at(value, self.place)
        if not all(is_finite(x) for row in rows for x in row):
            raise Unreadable("returned NaN or an infinity")
        is_one_list = len(rows) == 1 and self.meaning in DIRECTIONS
        return rows if self.in_rows or is_one_list else transposed(rows)

    def fit(self, value: Any, truth: Truth) -> tuple[float, list[int]]:
        """Its error, and the true component that each of its items is nearest to."""
        if self.meaning == REBUILT:
            return _distance_to_rebuilt(self.items(value), truth), []
        items, true = self.items(value), MEANINGS[self.meaning](truth)
        if len(items[0]) != len(true[0]) or len(items) > len(truth.centre):
            raise Misshapen(
                f"returned {len(items)} x {len(items[0])} numbers for the {self.meaning}"
            )
        size, worst, places = max(map(norm, true)) or 1.0, 0.0, []
        spaces = {
            k: spanned([normalized(true[i]) for i in tied], 1e-9)
            for k in range(len(true))
            if len(true[k]) > 1 and len(tied := truth.tied_with(k)) > 1
        }
        for j, item in enumerate(items):
            if len(item) > 1 and (j >= len(true) or truth.variances[j] < 1e-9 * truth.variances[0]):
                places.append(j)  # a component without variance has no direction to get right
                continue
            item = list(map(complex, item))
            errors = [self._error(item, other, size) for other in true]
            errors += [abs(item[0]) / size] * (len(items) - len(true))
            for k, basis in spaces.items():  # any mix of tied components will do
                errors[k] = norm(outside(item, basis)) / norm(item) if any(item) else 1.0
            free = (k for k in (j, *range(len(errors))) if errors[k] < FITS and k not in places)
            places.append(next(free, errors.index(min(errors))))
            worst = max(worst, errors[places[-1]])
        if self.meaning in TOTALS:
            return worst if worst > _ROUNDED else 0.0, []
        return worst, places

    def _error(self, item: Row, true: Row, size: float) -> float:
        if len(item) == 1:
            return float(abs(item[0] - true[0]) / size)
        if self.meaning == "vectors":
            item = normalized(item) if any(item) else item
        return float(min(norm(axpy(sign, true, item)) for sign in (1, -1)) / (norm(true) or 1))


def _distance_to_rebuilt(rows: Rows, truth: Truth) -> float:
    if (len(rows), len(rows[0])) != (len(truth.z), len(truth.centre)):
        raise Misshapen(f"returned {len(rows)} x {len(rows[0])} numbers for the table")
    if any(
        truth.tied_with(j)[1:] for j in range(len(truth.variances))
    ):  # then there is no one answer
        return 0.0
    gaps = ([axpy(-1, x, y) for x, y in zip(rows, true)] for true in truth.rebuilt())
    return float(min(map(frobenius_norm, gaps), default=0) / frobenius_norm(truth.z))


class PCAReading(NamedTuple):
    read: tuple[Part, ...]  # the scores first, then the vectors, then the rest

    @property
    def parts(self) -> set[str]:
        names = {"variances": "values", "vectors": "vectors"} | dict.fromkeys(SCORES, "scores")
        return {names[part.meaning] for part in self.read if part.meaning in names} | {"all"}

    @property
    def skips_the_means(self) -> bool:
        """Whether it projects the table as it was given."""
        return any(part.meaning == "uncentred scores" for part in self.read)

    def measure(self, a: Rows, value: Any, is_strict: bool) -> Accuracy:
        options = ([part.fit(value, truth) for part in self.read] for truth in truths(a))

        def misfit(fits: list[tuple[float, list[int]]]) -> tuple[float, bool, float]:
            """Two conventions may have the same axes, in different orders."""
            worst = max(error for error, _ in fits)
            return max(worst, FITS), bool(_disorder([x for _, x in fits], len(a[0]))), worst

        fits = min(options, key=misfit)
        errors: dict[bool, list[float]] = {True: [], False: []}
        for part, (error, _) in zip(self.read, fits):
            errors[part.meaning in (*DIRECTIONS, REBUILT)].append(error)
        values, vectors = (digits_of(max(errors[x])) if errors[x] else None for x in (False, True))
        if not (reached := Accuracy(values, vectors)).reaches(3):
            return reached
        flaw = _disorder([x for _, x in fits], len(a[0])) or self._lost_mean(value)
        return reached._replace(flaw=flaw)

    def _lost_mean(self, value: Any) -> Mistake | None:
        """Scores that stay where they are when the rows move have been centred afresh."""
        for key, *rest in (
            part.place for part in self.read if part.meaning in SCORES and part.place
        ):
            given, moved = (matrix_of(item_at(value, (x, *rest))) for x in (key, f"{MOVED}{key}"))
            if given and moved and _are_the_same(given, moved):
                evidence = f"The {key} stay the same when it is given rows with other means."
                return Mistake("mean-not-kept", evidence)
        return None

    def kept(self, value: Any) -> int | None:
        """The number of components in its shortest list of vectors or scores."""
        lists = (part for part in self.read if part.meaning in DIRECTIONS)
        return min((len(part.items(value)) for part in lists), default=None)

    def gist(self, value: Any) -> Row:
        """Numbers of an answer that neither signs nor the origin of the scores can change."""
        numbers = []
        for part in self.read:
            for item in part.items(value):
                mean = sum(item) / len(item) if part.meaning in SCORES else 0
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


def _are_the_same(one: Rows, other: Rows) -> bool:
    """But for rounding. The tables' entries are far larger than that."""
    x, y = ([t for row in rows for t in row] for rows in (one, other))
    return len(x) == len(y) and norm(axpy(-1, x, y)) < 1e-4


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
