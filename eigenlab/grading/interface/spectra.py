"""Whether a PCA hands a library the right matrix, however wrongly it goes on from there."""

import math

from eigenlab.core.kernels import Row, Rows, normalized
from eigenlab.core.scalars import is_finite
from eigenlab.driver.decompositions import svd
from eigenlab.grading.interface.parts import matrix_of
from eigenlab.grading.interface.pca_answers import FITS, truths
from eigenlab.grading.process.protocol import Trace


def solves_the_covariance(trace: Trace | None, table: Rows) -> bool | None:
    """Or the centred table, or a multiple of either. None if no library's solver was seen."""
    rows = _handed(trace)
    if not rows or not all(is_finite(x) for row in rows for x in row):
        return None
    spectrum = svd(rows)[1].tolist()
    right = (x for t in truths(table) for x in (t.variances, roots(t.variances)))
    return any(is_parallel(spectrum, x) for x in right)


def columns_solved(trace: Trace | None) -> int | None:
    """The shorter side of the matrix that it hands to a library's solver, if it hands any."""
    rows = _handed(trace)
    return min(len(rows), len(rows[0])) if rows else None


def _handed(trace: Trace | None) -> Rows | None:
    return matrix_of(trace.handed[0][1]) if trace and trace.handed else None


def is_parallel(x: Row, y: Row) -> bool:
    """Whether one is a positive multiple of the other, as far as both go."""
    n = min(len(x), len(y))
    x, y = x[:n], y[:n]
    return any(x) and any(y) and math.dist(normalized(x), normalized(y)) < FITS


def roots(values: Row) -> Row:
    """The deviations, for variances."""
    return list(map(math.sqrt, values))
