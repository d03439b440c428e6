"""Finding how to read a PCA. Each part is given the meaning that fits it on the probes.

One that fits none, but is shaped like an answer, is judged as that answer.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from statistics import fmean, median
from typing import Any

from eigenlab.core.kernels import Row, Rows, axpy, matmul, scaled, transposed
from eigenlab.grading.interface.parts import (
    EACH,
    Fit,
    Place,
    Probe,
    Unreadable,
    item_at,
    matrix_at,
    matrix_of,
    places_in,
)
from eigenlab.grading.interface.pca_answers import (
    DIRECTIONS,
    FITS,
    MEANINGS,
    REBUILT,
    SCORES,
    SUMS,
    TOTALS,
    Part,
    PCAReading,
    truths,
)
from eigenlab.grading.process.protocol import MOVED, PROJECTED

_LIKE_AN_ANSWER = re.compile("comp|vec|val|var|score|load|^[wv]_?$", re.IGNORECASE)


def find_pca_reading(probes: Sequence[Probe], layout: str | None, words: str) -> Fit | None:
    """The reading that makes the most sense of the parts."""
    x, value = probes[0]
    parts = list[Part]()
    wholes: list[Place] = [at for at in places_in(value) if at and str(at[0]).startswith(MOVED)]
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
                    is_misnamed = part.meaning == SUMS and "varian" in f"{words} {place}".lower()
                    parts.append(part._replace(meaning="variances") if is_misnamed else part)
    if not (parts := parts or list(_rebuilt_tables(wholes, x, value))):
        return None
    reading = PCAReading(
        tuple(sorted(parts, key=lambda p: (p.meaning not in SCORES, p.meaning != "vectors")))
    )
    return Fit(reading, median(_cost(reading, *probe) for probe in probes))


def _rebuilt_tables(places: list[Place], x: Rows, value: Any) -> Iterator[Part]:
    """Beside the components that is a by-product. Alone, it is the answer."""
    for part in (Part(at, REBUILT, in_rows) for at in places for in_rows in (True, False)):
        with suppress(Unreadable):
            if any(part.fit(value, t)[0] < FITS for t in truths(x)):
                yield part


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
        any(x[0] < FITS for part, x in errors.items() if part.meaning not in DIRECTIONS)
        for errors in halves
    )


def _errors(place: Place, probes: Sequence[Probe], layout: str | None) -> dict[Part, Row]:
    """For each meaning that a part has the shape for: its errors on the probes, the least first."""
    errors = {}
    for part in (
        Part(place, meaning, in_rows) for meaning in MEANINGS for in_rows in (False, True)
    ):
        if part.meaning in TOTALS:
            continue
        if part.meaning != "vectors" or layout in (None, "rows" if part.in_rows else "columns"):
            with suppress(Unreadable):
                each = (min(part.fit(value, t)[0] for t in truths(x)) for x, value in probes)
                errors[part] = sorted(round(error, 6) for error in each)
    return errors


def _lone_number(place: Place, probes: Sequence[Probe]) -> Part | None:
    """The first variance, or the share that is kept. Any other, such as an error, is left alone."""

    def fits(meaning: str, x: Rows, value: Any) -> bool:
        number = (matrix_of(item_at(value, place)) or [[0]])[0][0]
        last = 1 if meaning == "variances" else -1
        true = (y for t in truths(x) for [y] in MEANINGS[meaning](t)[:last])
        return any(abs(number - y) < y * FITS / 10 for y in true)

    for meaning in "variances", *TOTALS:  # among so many shares, one may fit a table by chance
        if sum(fits(meaning, *probe) for probe in probes) >= min(
            len(probes), 1 + (meaning in TOTALS)
        ):
            return Part(place, meaning, in_rows=False)
    return None


def _meaning(place: Place, rows: Rows, probes: Sequence[Probe], layout: str | None) -> Part | None:
    if len(rows) == len(rows[0]) == 1:
        return _lone_number(place, probes)
    errors = _errors(place, probes, layout)
    if errors and min(errors.values())[0] < FITS:
        return min(errors, key=lambda part: [min(x, FITS) for x in errors[part]])
    (x, _), shape = probes[0], (len(rows), len(rows[0]))
    if any(isinstance(key, str) for key in place[-1:]) and not _LIKE_AN_ANSWER.search(place[-1]):
        return None
    is_projected = any(str(key).startswith(PROJECTED) for key in place)
    likely = ("scores",) if is_projected else ("variances", "vectors", "scores")
    usual = [part for part in errors if part.meaning in likely]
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
        for rebuilt in t.rebuilt():
            yield from (rebuilt, [axpy(-1, y, z) for y, z in zip(rebuilt, t.z)])  # and what is left


def _is_close(rows: Rows, other: Rows) -> bool:
    if (len(rows), len(rows[0])) != (len(other), len(other[0])):
        return False
    return all(
        abs(s - t) <= 1e-3 * (1 + abs(t)) for pair in zip(rows, other) for s, t in zip(*pair)
    )
