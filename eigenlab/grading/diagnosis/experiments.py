"""Calling a solver again with one thing changed: its settings, its seed, or the matrix."""

import ast
import math
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from eigenlab.core.kernels import Row, Rows, largest_entry, shifted
from eigenlab.grading import cases
from eigenlab.grading.cases import Case
from eigenlab.grading.diagnosis.tuning import Knob, Tuning, knobs_of, tuning
from eigenlab.grading.interface.parts import Unreadable, matrix_of
from eigenlab.grading.interface.pca_answers import PCAReading
from eigenlab.grading.repair.phrases import is_in_a_rotation
from eigenlab.grading.repair.source import Edit, Source, patch_of
from eigenlab.grading.trials import Examiner, Trial
from eigenlab.stats.moments import center

# A new tolerance, and a factor for the caps. A tolerance that is too tight may never be met.
_TIGHTER = [(1e-12, 10), (1e-9, 100), (1e-15, 100)]
_LOOSER = [(1e-10, 1), (1e-8, 1)]
_NEVER_MET = -1.0
_A_LONG_RUN = 0.1  # seconds
_CONVERGED = 6  # digits
_FAR = 2000  # steps; a lower cap is soon reached
_FOR_SIDE_CURES = 1.5  # seconds. A run to a raised cap is slow, and these only name a cause.


class Experiments:
    def __init__(
        self, examiner: Examiner, sources: list[Source], defaults: Mapping[str, Any]
    ) -> None:
        self.examiner, self.sources, self.defaults = examiner, sources, defaults
        self._cures: dict[str, Tuning | None] = {}
        self._tuned_runs: dict[str, list[Trial]] = {}
        self._left: dict[str, list[tuple[str, Rows]]] = {}
        self._for_side_cures = _FOR_SIDE_CURES

    @property
    def arguments(self) -> dict[str, Any]:
        """Those of its call that are numbers or words, defaults included."""
        every = {**self.defaults, **self.examiner.calling.arguments}
        return {name: x for name, x in every.items() if isinstance(x, int | float | str | None)}

    @cached_property
    def nodes(self) -> list[tuple[Source, ast.AST]]:
        """Every node of the code that ran, with its file."""
        return [(source, node) for source in self.sources for node in source.nodes]

    @cached_property
    def knobs(self) -> list[Knob]:
        return knobs_of(self.sources, self.arguments)

    @property
    def may_run_to_a_far_cap(self) -> bool:
        return not self.sources or any(knob.value >= _FAR for knob in self.knobs)

    @cached_property
    def tunings(self) -> list[Tuning]:
        """Tighter settings, the mildest first; and last, looser tolerances."""
        tighter = _TIGHTER if self.examiner.digits else _TIGHTER[:2]
        found = (tuning(self.knobs, self.examiner.calling.guessed, *x) for x in tighter + _LOOSER)
        return [x for x in found if x]

    def cure(self, case: Case) -> Tuning | None:
        """The settings with which it passes a case that it failed."""
        if (key := repr(case.rows)) not in self._cures:
            self._cures[key] = self._first_cure(case)
        return self._cures[key]

    def is_our_shortfall(self, case: Case) -> bool:
        """Whether it passes a case with other values for the arguments that we chose."""
        cure = any(not x.remedy for x in self.tunings) and self.cure(case)
        return bool(cure and not cure.remedy)

    def has_no_time_for_a_cure(self, case: Case) -> bool:
        """Whether every run with tighter settings was cut off, so that none showed anything."""
        runs = [] if self.cure(case) else self._tuned_runs[repr(case.rows)]
        return bool(runs) and all(run.outcome.hung for run in runs)

    def _first_cure(self, case: Case) -> Tuning | None:
        runs = self._tuned_runs[repr(case.rows)] = []
        for settings in self.tunings:
            if after := self._tuned(case, settings):
                return settings
            if after is not None:
                runs.append(after)
                if _was_in_vain(self.examiner.trial(case), after):
                    break
        return None

    def _tuned(self, case: Case, settings: Tuning) -> Trial | None:
        """How it does with other settings; None where those could not help."""
        examiner, before = self.examiner, self.examiner.trial(case)
        if settings.is_looser:  # and a tolerance that we guessed may lead it into an overflow
            could_help = before.outcome.hung or before.outcome.gave_up
            could_help |= before.crashed and not settings.remedy
        else:
            could_help = not before.outcome.hung and not _is_another_pair(before)
        if not could_help or examiner.clock.left < 2:
            return None
        tuned = examiner.edited(settings.patch)
        tuned.effort = settings.factor
        return tuned.trial(case)

    def passes(self, rows: Rows) -> bool:
        """Whether it solves a matrix: with tighter settings too, while there is time for those."""
        start = self.examiner.clock.spent
        is_solved = self._solves(rows, may_be_tuned=self._for_side_cures > 0)
        self._for_side_cures -= self.examiner.clock.spent - start
        return is_solved

    def _solves(self, rows: Rows, may_be_tuned: bool = True) -> bool:
        if self.examiner.reader is None:
            return False
        case = Case("", rows)
        return bool(
            self.examiner.trial(case, is_lenient=True) or (may_be_tuned and self.cure(case))
        )

    def passes_unstopped(self, case: Case) -> bool:
        """Whether it passes with tolerances that nothing can meet, so that it runs to its cap."""
        settings = tuning([x for x in self.knobs if not x.is_cap], (), _NEVER_MET, factor=2)
        return bool(settings and self._tuned(case, settings))

    def passes_edited(self, case: Case, edit: Edit) -> bool:
        """Whether it passes after an edit, and a small plain matrix too."""
        edited = self.examiner.edited(patch_of([edit]))
        edited.is_hasty = True
        return bool(edited.trial(case) and edited.trial(cases.SMALL, is_lenient=True).digits > 1)

    def left_by(self, a: Rows) -> list[tuple[str, Rows]]:
        """The vectors and matrices that it holds when its call on A ends, each with its name."""
        if not self.sources:  # a program in another language shows none
            return []
        if (key := repr(a)) not in self._left:
            held = ((name, matrix_of(x)) for name, x in self.examiner.variables(a))
            self._left[key] = [(name, rows) for name, rows in held if rows]
        return self._left[key]

    def lucky_attempts(self, trial: Trial) -> int:
        """How many of three more calls on the same matrix pass, with other random numbers."""
        attempts = range(1, 2 if trial.outcome.hung else 4)
        return sum(bool(self.examiner.trial(trial.case, attempt=i)) for i in attempts)

    def goes_by_modulus(self, n: int) -> bool:
        """Whether it cannot tell λ from -λ, in a matrix that has no other difficulty."""
        values = [6, -6, *(2.5 / 2**i for i in range(n - 2))]  # it may work at order n alone
        tied = [cases.OPPOSITE, cases.OPPOSITE_LEAST, Case("", cases.with_spectrum(values, 3))]
        return any(
            not self.examiner.trial(case, is_lenient=True) and self._solves(shifted(case.rows, 1.5))
            for case in tied
        )

    @cached_property
    def rotates(self) -> bool:
        """Whether its source has rotations in it, or cannot be read."""
        return not self.sources or any(
            is_in_a_rotation(s, f.body[0])
            for s in self.sources
            for f in s.functions
            if isinstance(f.body, list)
        )

    @cached_property
    def shifts_by_the_mean(self) -> bool:
        """Whether it fails on values that balance about their mean, and not once one is moved."""
        balanced, moved = (cases.with_spectrum([top, 9, 5, 2], seed=4) for top in (12, 19))
        return not self.examiner.trial(Case("", balanced), is_lenient=True) and self.passes(moved)

    def minds_the_signs(self, a: Rows, axis: int = 0) -> bool:
        """Whether it passes once an axis is reversed. That moves the eigenvectors alone."""
        signs = [-1 if i == axis else 1 for i in range(len(a))]
        return self.passes([[s * t * x for t, x in zip(signs, row)] for s, row in zip(signs, a)])

    def minds_the_means(self, table: Rows) -> bool:
        """Whether a PCA's answer, right or wrong, depends on the means and not on luck."""
        reader, outcome = self.examiner.reader, self.examiner.outcome
        assert isinstance(reader, PCAReading)
        answers = outcome(table), outcome(table, attempt=1), outcome(center(table).tolist())
        try:
            given, again, centred = (reader.gist(x.value) for x in answers)
        except Unreadable:
            return False
        return _are_alike(given, again) and not _are_alike(given, centred)

    @cached_property
    def has_fixed_start(self) -> bool:
        return any(
            not any(self.examiner.trial(case, attempt=i, is_lenient=True) for i in range(3))
            and self.minds_the_signs(case.rows)
            for case in (cases.ROW_SUMS, cases.ROW_SUMS_LARGEST)
        )

    def passes_nudged(self, a: Rows) -> bool:
        """Whether it passes once no two diagonal entries tie."""
        step = 0.17 * largest_entry(a) / len(a)
        return self.passes(
            [[*row[:i], row[i] + step * (i + 1) ** 1.5, *row[i + 1 :]] for i, row in enumerate(a)]
        )


def _was_in_vain(before: Trial, after: Trial) -> bool:
    """Whether a long run gained nothing. The next would take ten times as long."""
    is_long = before.accuracy and after.accuracy and after.outcome.seconds > _A_LONG_RUN
    return bool(is_long and after.digits < before.digits + 0.1)


def _is_another_pair(trial: Trial) -> bool:
    """Whether it has converged, and not to what it is after. Only rounding could lead it away."""
    accuracy = trial.accuracy
    is_astray = accuracy and accuracy.flaw and accuracy.flaw.kind == "bad-start"
    return bool(accuracy and is_astray and accuracy._replace(flaw=None).reaches(_CONVERGED))


def _are_alike(one: Row, other: Row) -> bool:
    return len(one) == len(other) and math.dist(one, other) <= 1e-3 * math.hypot(*one)


def has_repeats(values: Row) -> bool:
    """Whether two of the numbers are the same."""
    return any(abs(x - y) <= 1e-9 * abs(x) for i, x in enumerate(values) for y in values[:i])


def has_tied_moduli(values: Row) -> bool:
    """Whether two different eigenvalues have (nearly) one modulus."""
    least = 1e-9 * max(map(abs, values))
    return any(
        abs(abs(x) - abs(y)) < abs(x) / 20 and abs(x - y) > abs(x) / 10 > least
        for x in values
        for y in values
    )
