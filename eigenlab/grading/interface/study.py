"""Working out how to call a solver and read its answer, by trying it on a few easy matrices."""

import math
import re
from typing import Any, NamedTuple

from eigenlab.grading.cases import Case, Course
from eigenlab.grading.interface.arguments import (
    Calling,
    check_given,
    is_blind_guess,
)
from eigenlab.grading.interface.bands import deciding_cases
from eigenlab.grading.interface.callings import Wishes, callings_for, last_resorts
from eigenlab.grading.interface.guessing import find_reading, is_tridiagonal, misshapen
from eigenlab.grading.interface.orders import only_order
from eigenlab.grading.interface.parts import VECTOR_DIGITS, Fit, Reader
from eigenlab.grading.interface.pca_guessing import find_pca_reading
from eigenlab.grading.process.protocol import (
    FORMS,
    RARE_FORMS,
    Blame,
    Entry,
    NotRun,
    Outcome,
    Profile,
)
from eigenlab.grading.trials import Examiner

_GOOD, _HOPELESS, _UNREAD = 0.02, 0.1, 2.0
_UNUSUAL = 0.4  # of two wrong answers, that for a table laid out as usual is the one to explain
_SECONDS = 14  # of the whole run's time
_WELL_UNDER_WAY = 8  # lines; an error after these is hardly that of a wrong argument
_A_PCA = re.compile("pca|acp|princ|compon|reduc|fit|transform|varian", re.IGNORECASE)


class Attempt(NamedTuple):
    """One way of calling, and what came of it."""

    calling: Calling
    outcomes: list[Outcome]
    fit: Fit | None
    wrong_shape: str = ""  # a sentence about a part that is too short or too long
    is_tridiagonal: bool = False
    is_wrong_on_arrays: bool = False  # though it is right on the form that it was graded with

    @property
    def reader(self) -> Reader | None:
        return self.fit.reader if self.fit else None

    @property
    def lines_run(self) -> int:
        trace = self.outcomes[0].trace
        return sum(map(len, trace.lines.values())) if trace else 0

    @property
    def is_an_echo(self) -> bool:
        """To give back the values that it was told is no achievement."""
        return self.calling.is_told and bool(self.reader and "values" in self.reader.parts)

    def rules_out(self, other: Entry) -> bool:
        """A helper must not be graded in place of the likelier entry that is at fault."""
        first = self.outcomes[0]
        is_helper = first.trace and other.name.split(".")[-1] in first.trace.shapes
        return first.blame is Blame.SOLVER or bool(self.fit and is_helper)

    @property
    def cost(self) -> float:
        """Near 0 if every answer is right. Of calls that break, the one that got farthest wins."""
        # A part that it does not return is no sign of a wrong call.
        misfit = self.fit.cost - self.fit.absent if self.fit else _UNREAD
        if self.calling.is_turned and misfit >= _GOOD:
            misfit += _UNUSUAL
        raised = sum(x.blame is not None for x in self.outcomes) / len(self.outcomes)
        return round(misfit, 2) + raised - (self.lines_run / 10_000 if raised == 1 else 0)


def study(
    examiner: Examiner, profile: Profile, course: Course, wishes: Wishes
) -> tuple[Attempt, Course]:
    """The best way to call the solver, and the course that suits it."""
    check_given(profile.entries[0], wishes.arguments)
    attempts = _attempts(examiner, profile, course, wishes)
    best = min(attempts, key=lambda attempt: attempt.cost)
    if best.cost > _HOPELESS and any(x.is_tridiagonal for x in attempts):
        raise NotRun("It returns a tridiagonal matrix, not yet its eigenvalues. Solve that too.")
    if course.is_pca and best.cost > 0 and _is_an_eigen_solver(examiner, best, profile):
        raise NotRun("It solves a square matrix, and is no PCA. Grade it without --pca.")
    likeliest = sorted((x for x in attempts if not x.outcomes[0].hung), key=lambda x: x.cost)
    callings = [x.calling for x in likeliest[:3]]
    if best.cost >= _GOOD and (order := only_order(examiner, callings, course.is_pca)):
        course = Course(course.is_pca, order=order)
        attempts = [tried(examiner, x.calling, course, profile, wishes.layout) for x in attempts]
        best = min(attempts, key=lambda attempt: attempt.cost)
    if best.fit is None and best.outcomes[0].blame is Blame.EITHER:
        # Where a list is of the wrong type just as far in, it wants another structure.
        twins = (x for x in attempts if x.lines_run >= best.lines_run - 1)
        best = next((x for x in twins if x.outcomes[0].blame is Blame.CALLER), best)
    if deciding := deciding_cases(examiner.runner, best.outcomes[0].trace, course):
        calling = best.calling._replace(is_banded=True)
        on_bands = tried(examiner, calling, course, profile, wishes.layout)
        best = max(best, on_bands, key=lambda x: _passed(examiner, x, deciding))
    best = _beside_arrays(best, attempts, profile.entries[best.calling.entry])
    examiner.calling, examiner.reader = best.calling, best.reader
    return best, course


def _attempts(
    examiner: Examiner, profile: Profile, course: Course, wishes: Wishes
) -> list[Attempt]:
    """One way of calling after another, until one gives right answers."""
    attempts: list[Attempt] = []
    usual = list(callings_for(profile, course.is_pca, wishes))
    for calling in [*usual, *last_resorts(usual, profile)]:
        entry = profile.entries[calling.entry]
        earlier = [x for x in attempts if x.calling.entry < calling.entry]
        if any(x.rules_out(entry) for x in earlier) or not _is_due(calling, usual, attempts):
            continue
        attempt = tried(examiner, calling, course, profile, wishes.layout)
        # A wrong answer to an unlikely call is more likely our fault than the solver's.
        if calling not in usual or (calling.entry and entry.is_unlikely):
            limit = _HOPELESS
        elif any(x.fit for x in earlier):
            limit = _GOOD
        else:
            limit = _UNREAD if calling.form in RARE_FORMS or calling.is_banded else math.inf
        if attempt.cost < limit and not attempt.is_an_echo:
            attempts.append(attempt)
        if attempts and (attempts[-1].cost < _GOOD or examiner.clock.spent > _SECONDS):
            break
    return attempts


def _is_due(calling: Calling, usual: list[Calling], attempts: list[Attempt]) -> bool:
    """The rare callings wait until the others have failed."""
    if calling.form in RARE_FORMS:
        return all(x.outcomes[0].blame or x.calling.form in RARE_FORMS for x in attempts)
    return calling in usual or not any(x.fit or x.outcomes[0].hung for x in attempts)


def _is_an_eigen_solver(examiner: Examiner, attempt: Attempt, profile: Profile) -> bool:
    """The name must agree, since a PCA that does not centre finds a matrix's eigenvectors too."""
    if _A_PCA.search(profile.entries[attempt.calling.entry].words):
        return False
    return tried(examiner, attempt.calling, Course(), profile, None).cost < _GOOD


def _passed(examiner: Examiner, attempt: Attempt, cases: list[Case]) -> int:
    """How many it gets roughly right."""
    examiner.calling, examiner.reader = attempt.calling, attempt.reader
    return sum(examiner.trial(case, is_lenient=True).digits >= VECTOR_DIGITS for case in cases)


def _beside_arrays(best: Attempt, attempts: list[Attempt], entry: Entry) -> Attempt:
    """To be right on a DataFrame may be luck, since there `x.mean()` goes by columns."""
    on_arrays = best.calling._replace(form="array")
    wrong = [x for x in attempts if x.calling == on_arrays and x.fit and x.cost > _HOPELESS]
    if best.cost >= _GOOD or not wrong:
        return best
    asks_for_one = re.search("df|frame|pandas|data", entry.words + entry.signature, re.IGNORECASE)
    is_luck = best.calling.form == "frame" and not asks_for_one
    return wrong[0] if is_luck else best._replace(is_wrong_on_arrays=True)


def tried(
    examiner: Examiner, calling: Calling, course: Course, profile: Profile, layout: str | None
) -> Attempt:
    """Call it so on the probes, and find how to read what it returns."""
    examiner.calling, outcomes = calling, list[Outcome]()
    probes = list(map(examiner.suited, course.probes))
    for case in probes:
        outcomes.append(
            examiner.outcome(case.rows, is_traced=not outcomes, is_patient=not outcomes)
        )
        if len(outcomes) == 2 and all(x.failure for x in outcomes):
            break
    answers = [(case.rows, x.value) for case, x in zip(probes, outcomes) if x.value is not None]
    if not answers:
        return Attempt(calling, outcomes, None)
    least = min(_blanks(value) for _, value in answers)  # (None, None) often says that it gave up
    answers = [(a, value) for a, value in answers if _blanks(value) == least]
    words = profile.entries[calling.entry].words
    if course.is_pca:
        return Attempt(calling, outcomes, find_pca_reading(answers, layout, words))
    is_reduced = not calling.is_banded and is_tridiagonal(answers)
    # So may a -1, or a list that is too short. The positive definite probes are the easiest.
    fits = (
        find_reading(some, layout, words)
        for some in (answers, answers[:2], answers[2:])
        if some[1:] or some == answers
    )
    fit = None if is_reduced else next(filter(None, fits), None)
    return Attempt(calling, outcomes, fit, misshapen(answers, fit), is_reduced)


def _blanks(value: Any) -> int:
    items = value.values() if isinstance(value, dict) else value
    return sum(x is None or x == [] for x in items) if isinstance(value, list | dict) else 0


def why_not_run(attempt: Attempt, entry: Entry) -> NotRun | None:
    """Why nothing can be said, if no answer was read and that may not be the solver's fault."""
    first = attempt.outcomes[0]
    if entry.only_prints and not attempt.fit:
        return NotRun("It only prints. Make it return the values and vectors that it finds.")
    if lacking := next((x for x in attempt.outcomes if x.blame is Blame.SETUP), None):
        return NotRun(f"It {lacking.failure}. It must work from its arguments alone.")
    may_be_ours = first.failure and (first.spot is None or first.blame is Blame.CALLER)
    if attempt.calling.form == "own" and not attempt.fit and may_be_ours:
        cure = "Add a function that takes a list of rows, builds that matrix and calls the solver"
        return NotRun(f"On {FORMS['own']} it {first.failure}. {cure}.")
    returned = [x.value for x in attempt.outcomes if not x.failure]
    if returned and all(x is None for x in returned) and attempt.calling.form != "text":
        return NotRun("It returns nothing. Make it return the values and vectors that it finds.")
    blind = [name for name in attempt.calling.guessed if is_blind_guess(name)]
    if attempt.fit or attempt.wrong_shape or any(x.blame is Blame.SOLVER for x in attempt.outcomes):
        return None
    if any(x.hung for x in attempt.outcomes):
        cure = "That may be for want of the right {0}: give it with --arg {0}=VALUE."
        return NotRun(f"It never returned. {cure.format(blind[0])}") if blind else None
    if first.blame is Blame.EITHER and (
        attempt.lines_run >= _WELL_UNDER_WAY or not attempt.calling.guessed
    ):
        return None
    return _unanswered(attempt)


def _unanswered(attempt: Attempt) -> NotRun:
    """What came back in place of an answer, and what to change."""
    first = attempt.outcomes[0]
    if attempt.calling.form == "text":
        said = f"It {first.failure}" if first.failure else "It prints no line of numbers"
        return NotRun(
            f"{said}. Make it read the sizes and the rows from standard input, "
            "and print a line of values and then the vectors."
        )
    if first.failure:
        cure = "Give its other arguments with --arg NAME=VALUE"
        if not attempt.calling.guessed:
            cure = "Make it run on a list of rows, or on a NumPy array"
        return NotRun(f"However it was called, it {first.failure}. {cure}.")
    return NotRun(
        "It returns nothing that is shaped like an answer. Make it return values or vectors."
    )
