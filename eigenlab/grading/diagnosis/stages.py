"""Where a PCA goes wrong: in the means, the matrix that it solves, or its use of the pairs."""

import math
from collections.abc import Iterator

from eigenlab.core.kernels import Row, inner, matvec, norm, normalized, scaled, transposed
from eigenlab.grading.diagnosis.experiments import Experiments
from eigenlab.grading.diagnosis.findings import Finding, blamed
from eigenlab.grading.interface.pca_answers import FITS, SCORES, PCAReading, Truth, truths
from eigenlab.grading.interface.spectra import is_parallel, roots, solves_the_covariance
from eigenlab.grading.repair.remedies import swapped_names
from eigenlab.grading.repair.source import patch_of
from eigenlab.grading.trials import Trial
from eigenlab.stats.moments import center


def by_unpacking(experiments: Experiments, trial: Trial) -> list[Finding]:
    """Code that has the two names the wrong way round throughout breaks once they are swapped."""
    for source, node in experiments.nodes:
        for swap in swapped_names(source, node):
            if not (swap.kind and source.runs(source.statement_of(node))):
                continue
            after = experiments.examiner.edited(patch_of([swap])).outcome(trial.case.rows)
            if trial.outcome.blame or not after.blame:
                place = experiments.examiner.place(swap.spot)
                return blamed(swap.kind, trial, f". At {place} it names the vectors first.")
    return []


def by_total(experiments: Experiments, trial: Trial) -> list[Finding]:
    """Shares in the right proportions make a whole only if no component was left out."""
    reader, table = experiments.examiner.reader, trial.case.rows
    if not (trial.accuracy and isinstance(reader, PCAReading)):
        return []
    for given in _variances(reader, trial):
        is_whole = any(math.isclose(sum(given), whole, rel_tol=1e-6) for whole in (1, 100))
        is_in_proportion = any(is_parallel(given, t.variances) for t in truths(table))
        if is_whole and is_in_proportion and len(given) < len(table[0]):
            evidence = (
                f". It keeps {len(given)} of {len(table[0])} components, with all the variance."
            )
            return blamed("wrong-total", trial, evidence)
    return []


def by_means(experiments: Experiments, trial: Trial) -> list[Finding]:
    """Subtracting the wrong means, or none, does no harm to a table whose means are zero."""
    if experiments.passes(center(trial.case.rows).tolist()):
        return blamed("not-centred", trial, ". It passes on data that come centred.")
    if trial.accuracy and experiments.minds_the_means(trial.case.rows):
        return blamed("not-centred", trial, ". Its components move once the means are taken away.")
    return []


def by_stage(experiments: Experiments, trial: Trial) -> list[Finding]:
    """The first stage that is seen to go wrong, whatever the later ones do."""
    reader = experiments.examiner.reader
    if not (trial.accuracy and isinstance(reader, PCAReading)):
        return []
    if min(truths(trial.case.rows)[0].variances) < FITS:  # then some axes are anybody's guess
        return []
    trace = experiments.examiner.traced(trial.case.rows)
    if trace and solves_the_covariance(trace, trial.case.rows) is False:
        place = experiments.examiner.place(trace.handed[0][0])
        evidence = f". The matrix that it solves at {place} is no multiple of the covariance."
        return blamed("wrong-covariance", trial, evidence)
    if _projects_unscaled(reader, trial):
        return blamed("wrong-projection", trial, ". Its axes are right, and its scores are not.")
    if kind := _mixed_up(reader, trial):
        what = "a row of the matrix of vectors" if kind == "transposed" else "a true one, reordered"
        return blamed(kind, trial, f". Each wrong axis is {what}.")
    if _gives_roots(reader, trial):
        return blamed("deviations-for-variances", trial, ". Its values go as the square roots.")
    if factor := _wrong_divisor(reader, trial):
        return blamed(
            "wrong-divisor", trial, f". Each variance is {factor:.3g} times the true one."
        )
    return []


def _wrong_divisor(reader: PCAReading, trial: Trial) -> float | None:
    """How many times too large its variances are, if all are so alike."""
    for given in _variances(reader, trial):
        true = [t.variances[: len(given)] for t in truths(trial.case.rows)]
        factors = [norm(given) / norm(x) for x in true if is_parallel(given, x)]
        if factors and not any(math.isclose(x, 1, rel_tol=FITS) for x in factors):
            return float(factors[0])
    return None


def _gives_roots(reader: PCAReading, trial: Trial) -> bool:
    """Whether its variances, or their shares, are those of the singular values."""
    deviations = [roots(t.variances) for t in truths(trial.case.rows)]
    return any(is_parallel(given, x) for given in _variances(reader, trial) for x in deviations)


def _variances(reader: PCAReading, trial: Trial) -> list[Row]:
    """The lists of them that it returns. A lone number is a multiple of anything."""
    parts = (part.items(trial.outcome.value) for part in reader.read if part.meaning == "variances")
    return [[x.real for [x] in items] for items in parts if items[1:]]


def _projects_unscaled(reader: PCAReading, trial: Trial) -> bool:
    """Whether its scores are the table in its own units, times the axes of the correlations."""
    z, scaled_axes = center(trial.case.rows).tolist(), truths(trial.case.rows)[-1].axes
    for part in (x for x in reader.read if x.meaning in SCORES):
        items = part.items(trial.outcome.value)
        scores = [[(y - sum(item) / len(item)).real for y in item] for item in items]
        pairs = zip(scores, (matvec(z, w) for w in scaled_axes))
        return all(is_parallel(x, y) or is_parallel(x, scaled(-1, y)) for x, y in pairs)
    return False


def _mixed_up(reader: PCAReading, trial: Trial) -> str:
    """The kind of mistake, if an axis is a row of V, or a true one with its entries reordered."""
    options = [(t, list(_axes(reader, trial, t))) for t in truths(trial.case.rows)]
    for t, axes in options:
        strays = [u for u in axes if not any(abs(inner(u, w)) > 1 - FITS for w in t.axes)]
        for kind, lists in ("transposed", transposed(t.axes)), ("rows-sorted", t.axes):
            if strays and all(any(_has_the_entries(u, w) for w in lists) for u in strays):
                return kind
    return ""


def _axes(reader: PCAReading, trial: Trial, t: Truth) -> Iterator[Row]:
    """The unit vectors that it returns, and those that its scores are the projections on."""
    for part in reader.read:
        for item in part.items(trial.outcome.value):
            if part.meaning in SCORES:
                weights = [inner(s, item) / inner(s, s) for s in t.scores]
                item = matvec(transposed(t.axes), weights)
            if part.meaning in ("vectors", *SCORES) and any(item):
                yield normalized(item)


def _has_the_entries(u: Row, w: Row) -> bool:
    return len(u) == len(w) and math.dist(sorted(map(abs, u)), sorted(map(abs, w))) < FITS
