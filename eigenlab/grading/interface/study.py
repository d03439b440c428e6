"""Working out how to call a solver and read its answer: the best of many attempts."""

import re

from eigenlab.grading.cases import Course
from eigenlab.grading.interface.arguments import check_given
from eigenlab.grading.interface.attempts import GOOD, HOPELESS, Attempt, Prober
from eigenlab.grading.interface.bands import deciding_cases
from eigenlab.grading.interface.callings import Wishes
from eigenlab.grading.interface.counts import unshifted, with_caps
from eigenlab.grading.interface.orders import only_order
from eigenlab.grading.interface.parts import VECTOR_DIGITS
from eigenlab.grading.interface.sifting import attempts_with
from eigenlab.grading.interface.spectra import columns_solved, solves_the_covariance
from eigenlab.grading.process.protocol import Blame, Entry, NotRun, Profile
from eigenlab.grading.trials import Examiner

_A_PCA = re.compile("pca|acp|princ|compon|reduc|fit|transform|varian", re.IGNORECASE)


def study(
    examiner: Examiner, profile: Profile, course: Course, wishes: Wishes
) -> tuple[Attempt, Prober]:
    """The best way to call the solver, and a prober with the course that suits it."""
    check_given(profile.entries[0], wishes.arguments)
    prober = Prober(examiner, profile, course, wishes.layout)
    attempts = attempts_with(prober, wishes)
    _check_its_job(prober, attempts)
    if order := _its_order(prober, attempts):
        prober = prober._replace(course=Course(course.is_pca, order=order))
        attempts = [prober.tried(x.calling) for x in attempts]
    attempts = _laid_out_rightly(prober, attempts)
    _check_its_columns(prober, _best(attempts))
    best = _beside_twins(_best(attempts), attempts)
    best = _on_bands(prober, unshifted(prober, with_caps(prober, best)))
    best = _beside_arrays(best, attempts, profile.entries[best.calling.entry])
    examiner.calling, examiner.reader = best.calling, best.reader
    return best, prober


def _best(attempts: list[Attempt]) -> Attempt:
    return min(attempts, key=lambda attempt: attempt.cost)


def _check_its_job(prober: Prober, attempts: list[Attempt]) -> None:
    best = _best(attempts)
    if best.cost > HOPELESS and any(x.is_tridiagonal for x in attempts):
        raise NotRun("It returns a tridiagonal matrix, not yet its eigenvalues. Solve that too.")
    # The name must agree, since a PCA that does not centre finds a matrix's eigenvectors too.
    is_named = best.fit and _A_PCA.search(prober.profile.entries[best.calling.entry].words)
    if prober.course.is_pca and best.cost > 0 and not is_named:
        on_matrices = prober._replace(course=Course(), layout=None)
        if on_matrices.tried(best.calling).cost < GOOD:
            raise NotRun("It solves a square matrix, and is no PCA. Grade it without --pca.")


def _check_its_columns(prober: Prober, best: Attempt) -> None:
    """Code for one data set may cut off a column of labels, which our tables do not have."""
    if prober.course.is_pca and best.cost > HOPELESS:
        prober.examiner.calling = best.calling
        tables = (case.rows for case in prober.course.probes[:2])
        if all(columns_solved(prober.examiner.traced(x)) == len(x[0]) - 1 for x in tables):
            raise NotRun(
                "It leaves out a column of the table. Take any labels off before the call."
            )


def _its_order(prober: Prober, attempts: list[Attempt]) -> int | None:
    if _best(attempts).cost < GOOD:
        return None
    likeliest = sorted((x for x in attempts if not x.outcomes[0].hung), key=lambda x: x.cost)
    return only_order(prober, [x.calling for x in likeliest[:3]])


def _laid_out_rightly(prober: Prober, attempts: list[Attempt]) -> list[Attempt]:
    """A PCA that is wrong either way round wants the layout from which it gets the covariance."""
    if not prober.course.is_pca or _best(attempts).cost < GOOD:
        return attempts
    table = prober.course.probes[0].rows
    right = {
        x.calling.is_turned for x in attempts if solves_the_covariance(x.outcomes[0].trace, table)
    }
    return [x for x in attempts if not right or x.calling.is_turned in right]


def _on_bands(prober: Prober, best: Attempt) -> Attempt:
    """Code that is written for tridiagonal matrices is given those, if it then does better."""
    deciding = deciding_cases(prober.examiner.runner, best.outcomes[0], prober.course)
    forms = dict.fromkeys([best.calling.form, *prober.profile.forms[:2]] if deciding else [])
    banded = [prober.tried(best.calling._replace(form=form, is_banded=True)) for form in forms]
    return max(
        [best, *banded], key=lambda x: sum(y >= VECTOR_DIGITS for y in prober.digits(x, deciding))
    )


def _beside_twins(best: Attempt, attempts: list[Attempt]) -> Attempt:
    """Where a list is of the wrong type just as far in, it wants another structure."""
    if best.fit or best.outcomes[0].blame is not Blame.EITHER:
        return best
    alike = (x for x in attempts if x.calling.arguments == best.calling.arguments)
    twins = (x for x in alike if x.lines_run >= best.lines_run - 1)
    return next((x for x in twins if x.outcomes[0].blame is Blame.CALLER), best)


def _beside_arrays(best: Attempt, attempts: list[Attempt], entry: Entry) -> Attempt:
    """To be right on a DataFrame may be luck, since there `x.mean()` goes by columns."""
    on_arrays = best.calling._replace(form="array")
    wrong = [x for x in attempts if x.calling == on_arrays and x.fit and x.cost >= GOOD]
    if best.cost >= GOOD or not wrong:
        return best
    asks_for_one = re.search("df|frame|pandas|data", entry.words + entry.signature, re.IGNORECASE)
    is_luck = best.calling.form == "frame" and not asks_for_one
    before, now = (x.reader.parts if x.reader else set() for x in (wrong[0], best))
    hides_a_part = now | {"vectors"} == before != now
    return wrong[0] if is_luck or hides_a_part else best._replace(is_wrong_on_arrays=True)
