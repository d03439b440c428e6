"""The search for a repair. A solver often has a second mistake behind the first, so edits pile up.

It goes on from whichever edited solver has got farthest through the course. One that gets through
is proved on matrices that the search never saw.
"""

import time
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from eigenlab.grading.cases import Case, Course
from eigenlab.grading.diagnosis.experiments import Experiments
from eigenlab.grading.examination import Examination
from eigenlab.grading.process.protocol import Patch
from eigenlab.grading.repair.pruning import with_one_change_less
from eigenlab.grading.repair.screening import Candidate, Reread, Screening, stage_of
from eigenlab.grading.repair.source import Edit, sources_in
from eigenlab.grading.trials import Examiner, Trial

_SECONDS, _SLOW = 8, 1
_FOR_THE_LAST = 3  # seconds more, in which the last edit is examined
_FOR_PRUNING = 2  # seconds
_MOST_EDITS = 5
_MOST_PROOFS = 6


class State(NamedTuple):
    """The solver after some edits, and how it then does."""

    examination: Examination
    edits: tuple[Edit, ...] = ()  # the first of each step, in the order in which they were made
    is_poor: bool = False  # to be offered only if nothing else works
    mended: tuple[Case, ...] = ()  # the cases that those edits were made for
    untried: tuple[str, ...] = ()  # the cases that its proof had no time for

    @property
    def patch(self) -> Patch:
        return self.examination.examiner.patch

    @property
    def telling(self) -> list[Trial]:
        """Its worst failure, which may need two edits at once; and one that has another cause."""
        worst, findings = self.examination.failures[0], self.examination.findings
        kinds = {x.mistake.kind for x in findings if x.trial is worst}
        others = (x for x in findings if not x.is_allowed and x.mistake.kind not in kinds)
        return [worst, *(x.trial for x in islice(others, 1))]

    @property
    def progress(self) -> tuple[int, int]:
        """The number of cases before the first that fails, and how near that one came."""
        trials, failures = self.examination.trials, self.examination.failures
        return min((trials.index(trial), stage_of(trial)) for trial in failures)


class Search:
    def __init__(self, first: Examination, reread: Reread) -> None:
        self.first, self.reread, self.clock = first, reread, first.examiner.clock
        self.reached: list[State] = []  # those that got farther, though not to the end
        self.cures: list[tuple[Trial, Edit]] = []  # single edits that mend one failure
        self._waiting, self._seen, self._proofs = [State(first)], set[str](), 0
        self.best: State | None = None
        self._unseen = replace(first.course, variant=1)

    def run(self) -> None:
        """Look for the `best`: the solver, edited so that it passes everything."""
        deadline = time.monotonic() + min(_SECONDS, self.clock.left - 3)
        one_examination = sum(trial.outcome.seconds for trial in self.first.trials if trial)
        with self.clock.within(_SECONDS + _FOR_THE_LAST + one_examination):
            while self._waiting and time.monotonic() < deadline and not self._is_done:
                state = max(self._waiting, key=lambda x: (x.progress, -len(x.edits)))
                self._waiting.remove(state)
                if not (state.is_poor and self.best):
                    self._expand(state, deadline)
        if self.best:
            self.best = self._pruned(self.best)

    def _pruned(self, best: State) -> State:
        """Without the changes that it can do without, as far as there is time to find out."""
        deadline = time.monotonic() + min(_FOR_PRUNING, self.clock.left - _FOR_THE_LAST)
        options = with_one_change_less(best.patch)
        while time.monotonic() < deadline and (patch := next(options, None)):
            examiner = best.examination.examiner.patched(patch)
            if all(map(examiner.trial, best.mended)):
                examination = self._examined(examiner, self.first.course)
                state = best._replace(examination=examination)
                if not examination.failures and (proved := self._proved(state, examiner)):
                    best, options = proved, with_one_change_less(patch)
        return best

    @property
    def _is_done(self) -> bool:
        return self._proofs >= _MOST_PROOFS or bool(self.best and not self.best.is_poor)

    def _expand(self, state: State, deadline: float) -> None:
        """Where examinations are slow, it goes on from the first edit that helps."""
        screenings = (Screening(state.examination, self.reread, x) for x in state.telling)
        candidates = next(filter(None, (x.candidates(deadline) for x in screenings)), [])
        if not state.edits:
            self.cures += [(x.stuck, x.edits[0]) for x in candidates if not x.is_partial]
        start, before = time.monotonic(), len(self.reached)
        for found in candidates:
            self._follow(state, found)
            limit = start + _SLOW if self.reached[before:] else deadline
            if self._is_done or time.monotonic() > limit:
                return

    def _follow(self, state: State, found: Candidate) -> None:
        """Examine an edited solver, and keep it as a repair or as a step towards one."""
        is_poor, texts = state.is_poor or found.is_poor, repr(found.examiner.patch)
        if (is_poor and self.best) or texts in self._seen:
            return
        self._seen.add(texts)
        if self._turns_to_a_library(found.examiner):
            return
        after = State(
            self._examined(found.examiner, self.first.course),
            (*state.edits, found.edits[0]),
            is_poor,
            (*state.mended, found.stuck.case),
        )
        if not after.examination.failures:
            self.best = self._proved(after, found.examiner) or self.best
        elif found.is_partial or after.progress > state.progress:
            self.reached.append(after)
            if len(after.edits) < _MOST_EDITS:
                self._waiting.append(after)

    def _turns_to_a_library(self, edited: Examiner) -> bool:
        """Whether it now calls a library's solver, where it used to answer without one."""
        first, rows = self.first.examiner, self.first.course.probes[0].rows
        before, after = (getattr(x.traced(rows), "handed", None) for x in (first, edited))
        return bool(after and not before and not first.outcome(rows).failure)

    def _proved(self, state: State, examiner: Examiner) -> State | None:
        self._proofs += 1
        with self.clock.within(self.clock.total):  # having come so far, it is worth the time
            proof = self._examined(examiner.patched(examiner.patch, salt=1), self._unseen)
            is_in_time = self.clock.left > 0
        too_large = {case.name for case in self.first.unreached if len(case.rows[0]) > 5}
        untried = tuple(case.name for case in proof.unreached)
        is_proved = is_in_time and not proof.failures and too_large.issuperset(untried)
        return state._replace(untried=untried) if is_proved else None

    def _examined(self, examiner: Examiner, course: Course) -> Examination:
        trace = examiner.traced(course.probes[0].rows)
        sources = sources_in(examiner.runner, trace, examiner.patch)
        experiments = Experiments(examiner, sources, self.first.experiments.defaults)
        return self.first.repeated(experiments, course)
