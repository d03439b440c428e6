"""The examiner puts cases to a solver, within limits of time, and keeps what came back."""

import math
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field
from statistics import median_low
from typing import NamedTuple

from eigenlab.checks.mistakes import Mistake
from eigenlab.checks.report import digits_text
from eigenlab.core.kernels import Rows
from eigenlab.display import progress
from eigenlab.display.text import counted
from eigenlab.grading.cases import Case, banded
from eigenlab.grading.interface.arguments import Calling
from eigenlab.grading.interface.parts import Accuracy, Blank, Misshapen, Reader, Unreadable
from eigenlab.grading.interface.pca_answers import PCAReading
from eigenlab.grading.interface.solver_answers import Reading
from eigenlab.grading.process.programs import place_text
from eigenlab.grading.process.protocol import (
    Call,
    Outcome,
    Patch,
    Runner,
    Spot,
    Trace,
    Variable,
    timed_out,
)

_BRIEF = 0.15  # seconds: the least that any call is allowed
_HASTY = 0.02  # likewise, of an edit that is being screened: over one tick of Windows's clock
_SLACK = 30  # times what a matrix of its size should take


class Trial(NamedTuple):
    """One case, and how the solver did. It is true if it passed."""

    case: Case
    outcome: Outcome
    accuracy: Accuracy | None  # None if there was nothing to measure
    ok: bool = False
    is_misshapen: bool = False

    def __bool__(self) -> bool:
        return self.ok

    @property
    def digits(self) -> float:
        return 0.0 if self.accuracy is None else self.accuracy.digits

    @property
    def crashed(self) -> bool:
        """Whether it ended without an answer, and did not mean to."""
        return self.accuracy is None and not self.outcome.hung and not self.outcome.gave_up

    @property
    def symptom(self) -> str:
        """What went wrong, as a clause."""
        return self.outcome.failure or f"reached {digits_text(self.digits)} digits"

    @property
    def story(self) -> str:
        """The case and the symptom, as the start of a sentence."""
        return f'On "{self.case.name}" it {self.symptom}'

    def placed(self, mistake: Mistake) -> Mistake:
        """A mistake, with this case named."""
        evidence = mistake.evidence
        return Mistake(mistake.kind, f'On "{self.case.name}": {evidence[0].lower()}{evidence[1:]}')


@dataclass
class Clock:
    """The time of a whole run, and the pace of the solver."""

    timeout: float  # for one call
    total: float
    start: float = field(default_factory=time.monotonic)
    paces: list[float] = field(default_factory=list)  # each call's seconds, scaled to order 4
    patience: int = 1  # how many more times a call may be waited for in full
    reserved: float = 0.0  # the seconds that the present step may not use
    has_a_far_cap: bool = True  # so that a loop which does not converge may yet end

    @property
    def spent(self) -> float:
        return time.monotonic() - self.start

    @property
    def left(self) -> float:
        return self.total - self.reserved - self.spent

    @property
    def slowest(self) -> float:
        return max(self.paces, default=0.0)

    @contextmanager
    def within(self, seconds: float) -> Iterator[None]:
        """For a while, so many of the run's seconds are left."""
        before, self.reserved = self.reserved, max(self.total - self.spent - seconds, 0)
        try:
            yield
        finally:
            self.reserved = before

    def usual(self, n: int, pick: Callable[[list[float]], float] = median_low) -> float:
        """The seconds that a matrix of order n should take.

        It goes by the median, since a diagonal matrix may take no time at all. The last call sets a
        floor, for a solver whose time grows faster than n³.
        """
        paces = self.paces or [0.0]
        return max(pick(paces), 2 * paces[-1] / _SLACK) * max(n / 4, 1) ** 3

    def limit(self, n: int, effort: int, is_patient: bool) -> float:
        """The seconds that a call is given."""
        if not self.paces:
            return self.timeout if is_patient else 3 * _BRIEF
        wait = math.inf if self.has_a_far_cap else self.timeout / 8 + _SLACK * self.slowest
        wait = min(wait, self.timeout / 2) if is_patient else 0
        return max(wait, _BRIEF + (_SLACK + 3 * effort) * self.usual(n))


class Examiner:
    """`calling` and `reader` are set by interface/study.py."""

    def __init__(
        self, runner: Runner, clock: Clock, digits: float | None, is_watched: bool
    ) -> None:
        self.runner, self.clock, self.digits, self.is_watched = runner, clock, digits, is_watched
        self.calling = Calling(0, "list", {})
        self.reader: Reader | None = None
        self.patch, self.salt = Patch(), 0
        self.effort = 1  # how many times as long as usual it is expected to take
        self.is_hasty = False  # for screening edits, many of which loop for ever
        self.libraries: set[str] = set()  # whose solvers it was seen to call
        self._outcomes: dict[str, Outcome] = {}
        self._traces: dict[str, Trace | None] = {}

    def patched(self, patch: Patch, salt: int | None = None) -> "Examiner":
        """An examiner of the edited solver. Another `salt` gives it other random numbers."""
        other = copy(self)
        other.patch, other.salt = patch, self.salt if salt is None else salt
        other._outcomes, other._traces, other.libraries, other.is_hasty = {}, {}, set(), False
        other.is_watched = False  # that is slow, and only what the original calls is reported
        changed = {k: patch.settings.get(k, x) for k, x in self.calling.arguments.items()}
        other.calling = self.calling._replace(arguments=changed)
        return other

    def edited(self, patch: Patch) -> "Examiner":
        """Likewise, with these changes on top of its own."""
        return self.patched(self.patch.then(patch))

    def outcome(
        self, rows: Rows, *, is_traced: bool = False, is_patient: bool = False, attempt: int = 0
    ) -> Outcome:
        """What the solver does with a matrix. Unless it `is_patient`, it is soon cut off."""
        key, clock = repr((self.calling, rows, attempt)), self.clock
        known = self._outcomes.get(key)
        if clock.left <= 0:
            return known or timed_out(0)
        waits = is_patient and clock.patience > 0
        if (
            known is None
            or (is_traced and not (known.trace and known.trace.lines))
            or (waits and known.hung)
        ):
            seconds = clock.limit(len(rows[0]), self.effort, waits)
            if self.is_hasty:
                quickest = clock.usual(len(rows[0]), min) or _HASTY / 2
                seconds = _HASTY + (4 + self.effort) * quickest
            call = self._call(rows, attempt)._replace(
                is_traced=is_traced, is_watched=self.is_watched or is_traced
            )
            known = self._run(call, seconds)
            self._note(known, waits, len(rows[0]))
            self._outcomes[key] = known
        return known

    def traced(self, rows: Rows) -> Trace | None:
        """A call that is watched line by line. That is slow, so its answer is not kept."""
        if (key := repr((self.calling, rows))) not in self._traces:
            self._traces[key] = self.patched(self.patch).outcome(rows, is_traced=True).trace
        return self._traces[key]

    def variables(self, rows: Rows) -> Sequence[Variable]:
        """What it holds at the end of a call, or when it is cut off."""
        call = self._call(rows)._replace(keeps_variables=True)
        return self._run(call, self.clock.limit(len(rows[0]), self.effort, False)).variables

    def _call(self, rows: Rows, attempt: int = 0) -> Call:
        seed = zlib.crc32(repr((rows, attempt, self.salt)).encode())
        return self.calling.call(rows)._replace(seed=seed, patch=self.patch)

    def _run(self, call: Call, seconds: float) -> Outcome:
        return self.runner.run(call, max(min(seconds, self.clock.timeout, self.clock.left), _HASTY))

    def _note(self, outcome: Outcome, waited: bool, n: int) -> None:
        clock = self.clock
        if outcome.library:
            self.libraries.add(outcome.library)
        if waited and outcome.hung:
            clock.patience -= 1
        elif not outcome.failure and not self.patch.sources and not self.patch.settings:
            clock.paces.append(outcome.seconds / max(n / 4, 1) ** 3)
        progress.report("grading", min(int(clock.spent), int(clock.total)), int(clock.total))

    def place(self, spot: Spot) -> str:
        """A line of the solver, for a message."""
        return place_text(spot.file, *self.runner.place(*spot))

    def suited(self, case: Case) -> Case:
        """The case as this solver meets it."""
        return banded(case) if self.calling.is_banded else case

    def trial(
        self, case: Case, *, is_patient: bool = False, attempt: int = 0, is_lenient: bool = False
    ) -> Trial:
        """One case, held to the digits that were asked for or, if lenient, to the default ones."""
        if any(self.calling.arguments.get(name) != x for name, x in case.arguments.items()):
            other = self.patched(self.patch)
            other.calling = self.calling._replace(
                arguments={**self.calling.arguments, **case.arguments}
            )
            if isinstance(self.reader, Reading):  # another shift leads to another pair
                other.reader = self.reader._replace(aim=None)
            return other._held_to_count(other.trial(case, attempt=attempt, is_lenient=is_lenient))
        case = self.suited(case)
        outcome = self.outcome(case.rows, is_patient=is_patient, attempt=attempt)
        digits = None if is_lenient else self.digits
        if outcome.failure:
            return Trial(case, outcome, None)
        try:
            if self.reader is None:
                raise Unreadable(f"returned {str(outcome.value)[:60]}, which holds no answer")
            accuracy = self.reader.measure(case.rows, outcome.value, digits is not None)
        except (Unreadable, OverflowError) as problem:
            clause = str(problem) if isinstance(problem, Unreadable) else "returned vast numbers"
            if outcome.spot:
                clause += f", after NumPy's warning at {self.place(outcome.spot)}"
            outcome = outcome._replace(failure=clause, gave_up=isinstance(problem, Blank))
            return Trial(case, outcome, None, is_misshapen=isinstance(problem, Misshapen))
        return Trial(case, outcome, accuracy, accuracy.reaches(digits))

    def _held_to_count(self, trial: Trial) -> Trial:
        """A PCA that was asked for k components may give them all, but no other number."""
        if trial and isinstance(self.reader, PCAReading):
            kept = self.reader.kept(trial.outcome.value)
            if kept and kept not in (*trial.case.arguments.values(), len(trial.case.rows[0])):
                outcome = trial.outcome._replace(failure=f"returned {counted(kept, 'component')}")
                return Trial(trial.case, outcome, None, is_misshapen=True)
        return trial
