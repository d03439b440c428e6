"""From a failing matrix to a small one of small integers that fails in the same way."""

import time
from collections.abc import Callable, Iterator
from itertools import count, pairwise

from eigenlab.core.inputs import asymmetry
from eigenlab.core.kernels import Rows, diagonal, largest_entry
from eigenlab.grading.cases import Case, floats
from eigenlab.grading.diagnosis.causes import of_a_harder_case, of_a_plain_case
from eigenlab.grading.diagnosis.experiments import Experiments, has_repeats
from eigenlab.grading.diagnosis.findings import Finding
from eigenlab.grading.interface.solver_answers import true_pairs

# Tried first, since most mistakes show on one of these.
_SQUARES = [
    [[1, 1], [1, 2]],
    [[2, 1], [1, 1]],
    [[-2, 1], [1, 1]],
    [[1, 2], [2, -3]],
    [[2, -1], [-1, 2]],
    [[1, 1, 1], [1, 2, 0], [1, 0, 4]],
    [[1, 1, 2], [1, 4, 1], [2, 1, -2]],
]
_TABLES = [[[1, 2], [2, 1], [4, 5]], [[1, 2, 0], [2, 1, 3], [4, 5, 1], [7, 2, 2]]]
_MOST_CALLS, _SECONDS = 60, 1.5


def counterexample(experiments: Experiments, finding: Finding) -> Rows:
    """The finding's matrix, made as simple as it can be while it shows the same mistake."""
    examiner, (mistake, trial, _) = experiments.examiner, finding
    rows, calls, deadline = (
        trial.case.rows,
        count(),
        time.monotonic() + min(_SECONDS, examiner.clock.left),
    )
    is_table = len(rows) != len(rows[0])
    if mistake.kind in ("flaky", "integer-truncation", "cancellation"):
        return rows

    def fails(smaller: Rows) -> bool:
        if next(calls) > _MOST_CALLS or time.monotonic() > deadline:
            return False
        if not (is_table or _is_as_fair(smaller, rows)) or len(smaller) < (
            getattr(examiner.reader, "pairs", 1) or 1
        ):
            return False
        if other := examiner.trial(Case("", smaller)):
            return False
        is_alike = (other.outcome.hung, other.outcome.blame, other.crashed) == (
            trial.outcome.hung,
            trial.outcome.blame,
            trial.crashed,
        )
        is_plain = any(x.mistake.kind == mistake.kind for x in of_a_plain_case(experiments, other))
        return is_alike and (
            is_plain
            or any(x.mistake.kind == mistake.kind for x in of_a_harder_case(experiments, other))
        )

    return _shrink(rows, fails, is_table)


def _is_as_fair(smaller: Rows, rows: Rows) -> bool:
    """Whether it brings in no difficulty that honest methods fail on too."""

    def difficulties(a: Rows) -> set[str]:
        values = true_pairs(a).values
        moduli = sorted(map(abs, values))
        present = {
            "singular": moduli[0] <= 1e-9 * moduli[-1],
            "close": any(x > 0.8 * y for x, y in pairwise(moduli)),
            "tied": has_repeats(diagonal(a)),
            "diagonal": any(not any(row[:i] + row[i + 1 :]) for i, row in enumerate(a)),
        }
        return {name for name, is_there in present.items() if is_there}

    return difficulties(smaller) <= difficulties(rows)


def _shrink(rows: Rows, fails: Callable[[Rows], bool], is_table: bool) -> Rows:
    """Take simplifications for as long as one still fails."""
    starts = _TABLES if is_table else [] if asymmetry(rows) else _SQUARES
    largest = len(rows) - 1 if _is_whole(rows) else len(rows)
    simple = [floats(start) for start in starts if len(start) <= largest]
    rows = next(filter(fails, simple), rows)
    while simpler := next(filter(fails, _simplifications(rows, is_table)), None):
        rows = simpler
    return rows


def _is_whole(rows: Rows) -> bool:
    return all(x == round(x) for row in rows for x in row)


def _simplifications(rows: Rows, is_table: bool) -> Iterator[Rows]:
    """Each is smaller or nearer to small integers, so the search must end."""
    n, size = len(rows), largest_entry(rows)
    for top in 2, 3, 5, 9, 19, 99:
        if size and (top < size or not _is_whole(rows)):
            yield floats([[round(x / size * top) for x in row] for row in rows])
    for cut in sorted({n // 2, n // 4, 1} - {0}, reverse=True):
        for start in range(0, n - cut + 1, cut) if n - cut >= (3 if is_table else 2) else []:
            kept = [i for i in range(n) if not start <= i < start + cut]
            yield [rows[i] if is_table else [rows[i][j] for j in kept] for i in kept]
    is_symmetric = not is_table and not asymmetry(rows)
    for i, j in ((i, j) for i in range(n) for j in range(len(rows[0])) if abs(rows[i][j]) > 1):
        if j <= i or not is_symmetric:
            halved = [list(row) for row in rows]
            halved[i][j] = float(int(rows[i][j] / 2))
            if is_symmetric:
                halved[j][i] = halved[i][j]
            yield halved
