"""The course of an examination, from the plain cases to the hardest."""

import math
from collections.abc import Iterator
from dataclasses import replace

from eigenlab.checks.mistakes import Mistake
from eigenlab.core.inputs import asymmetry
from eigenlab.core.kernels import largest_entry
from eigenlab.grading import cases, follow_ups
from eigenlab.grading.cases import Case, Course
from eigenlab.grading.diagnosis import causes
from eigenlab.grading.diagnosis.experiments import Experiments
from eigenlab.grading.diagnosis.findings import Diagnose, Finding
from eigenlab.grading.interface.pca_answers import PCAReading
from eigenlab.grading.interface.solver_answers import Reading, true_pairs
from eigenlab.grading.trials import Examiner, Trial

_MOST_HANGS = 8  # that count against it; after these, no more cases are run
_MOST_DIAGNOSED = 4  # failures of one stage; more would only repeat their causes
_RESERVE = 12  # seconds that the cases leave for the diagnosis and the repair
_WORTH_A_WAIT = 7  # up to this order, a slow case is waited for, in case it never ends
_LARGE = 12  # above this order, a run with a raised cap may well be cut off
_FOR_THE_DRAWN = 2  # seconds; a slower solver is spared the random cases
_SECOND_THOUGHTS = range(2, 6)  # the variants that show whether a failure among those was chance
_SMALL_SHIFTS = (-0.3, 0.3)


class Examination:
    """The trials that were run, and what lies behind those that failed.

    One that `is_quick` ends at the first failure that counts: it is the proof of a repair.
    """

    def __init__(
        self, experiments: Experiments, course: Course, is_lapack: bool, is_quick: bool = False
    ) -> None:
        self.experiments, self.course = experiments, course
        self.examiner: Examiner = experiments.examiner
        self.is_lapack, self.is_quick = is_lapack, is_quick
        self.trials: list[Trial] = []
        self.findings: list[Finding] = []
        self.failures: list[Trial] = []  # those that count, the most telling first
        self.excused: set[str] = set()  # its method does not claim them, or a weakness explains it
        self.unreached: list[Case] = []
        self.too_slow: set[str] = set()  # the larger ones that were begun, and cut off
        self.spares_ties = False  # once it is seen to go by modulus, and to hang on λ and -λ

    def run(self) -> None:
        """Every stage."""
        course = self.course
        # A slow solver must still have time for the special cases, where most faults show.
        clock = self.examiner.clock
        is_slow = clock.usual(4) * len(course.plain + course.special) > clock.left
        self._stage(course.probes if is_slow else course.plain, causes.of_a_plain_case)
        self.unreached += course.plain[len(course.probes) :] if is_slow else []
        self._follow_up(follow_ups.OF_THE_CALL)
        self._stage(course.special + course.larger, causes.of_a_harder_case)
        self._follow_up(follow_ups.OF_THE_METHOD)
        self._try_at_random()
        if course.is_pca:
            self._stage([] if course.order else [cases.PCA_FAR], follow_ups.cancellation)
        elif course.general and not course.order:
            self._stage(cases.GENERAL, causes.of_a_plain_case)
            self._stage([] if self.failures else cases.GENERAL_SPECIAL, causes.of_a_harder_case)
        if not self.is_quick:
            self._record(list(self._habits()))
        if self.is_lapack:
            self._stage(
                cases.PCA_HARDEST if course.is_pca else cases.hardest(course.general),
                causes.of_a_harder_case,
            )
            self._hold_to_lapack()

    def repeated(self, experiments: Experiments, course: Course) -> "Examination":
        """A quick one of an edited solver, without the cases that only cost this one time."""
        other = Examination(experiments, course, self.is_lapack, is_quick=True)
        other.spares_ties = self.spares_ties
        if course == self.course:  # a proof tries them again: what looked slow may have been a hang
            other.too_slow = set(self.too_slow)
        other.run()
        return other

    @property
    def fails_a_plain_case(self) -> bool:
        plain = list(map(self.examiner.suited, self.course.plain))
        return any(trial.case in plain for trial in self.failures)

    def _stage(self, chosen: list[Case], diagnose: Diagnose) -> None:
        """Run the cases, and then diagnose the worst. Behind a plain failure, none is needed."""
        failed, is_explained = [], self.fails_a_plain_case
        for case in chosen:
            if self.is_quick and self.failures:
                return
            if (
                trial := self._trial(case, is_patient=diagnose is causes.of_a_plain_case)
            ) is not None and not trial:
                failed.append(trial)
                if self.is_quick or (
                    trial.outcome.hung
                    and diagnose is not causes.of_a_plain_case
                    and not is_explained
                ):
                    self._explain(failed.pop(), diagnose)
                elif trial.outcome.hung:
                    self.failures.append(trial)
        self.failures = [trial for trial in self.failures if not any(trial is x for x in failed)]
        # At order 2, several mistakes look alike.
        failed.sort(
            key=lambda trial: (len(trial.case.rows) < 3, round(trial.digits), len(trial.case.rows))
        )
        already = len(self.failures)
        for trial in failed:
            if not is_explained and len(self.failures) - already < _MOST_DIAGNOSED:
                self._explain(trial, diagnose)
            elif allowed := causes.beyond_its_method(self.experiments, trial):
                self._record(allowed)
            else:
                self.failures.append(trial)

    def _trial(self, case: Case, is_patient: bool) -> Trial | None:
        """None for a case that is not run."""
        clock, n = self.examiner.clock, len(case.rows[0])
        if not self._claims(case):
            self.excused.add(case.name)
            return None
        room = min(
            clock.timeout, clock.left - (0 if self.is_quick else min(_RESERVE, clock.total / 3))
        )
        hangs = sum(trial.outcome.hung for trial in self.failures)
        is_hopeless = hangs >= (_MOST_HANGS if self.examiner.reader else 2)
        if is_hopeless or case.name in self.too_slow or (self.trials and 3 * clock.usual(n) > room):
            self.unreached.append(case)
            return None
        trial = self.examiner.trial(case, is_patient=is_patient and not self.is_quick)
        if self._may_be_slow(trial) and n <= _WORTH_A_WAIT and not (self.is_quick or self.failures):
            trial = self.examiner.trial(case, is_patient=True)
        if self._may_be_slow(trial) or self._may_need_more_steps(trial):
            self.too_slow.add(case.name)
            self.unreached.append(case)
            return None
        self.trials.append(trial)
        return trial

    def _may_be_slow(self, trial: Trial) -> bool:
        """Whether a larger case was cut off sooner than its pace on the small ones would end."""
        n, outcome = len(trial.case.rows[0]), trial.outcome
        expected = self.examiner.clock.slowest * (n / 4) ** 3
        # A determinant by cofactors takes n times as long as at the order before.
        solved = ((len(x.case.rows), x.outcome.seconds) for x in self.trials if x)
        m, seconds = max((x for x in solved if x[0] < n), default=(n, 0))
        longest = max(3 * expected, 2 * seconds * math.perm(n, n - m))
        return outcome.hung and n > 5 and outcome.seconds < longest

    def _may_need_more_steps(self, trial: Trial) -> bool:
        """A shortfall on a large matrix is no failure until more steps are seen not to cure it."""
        if trial or not trial.accuracy or self.failures or self.examiner.digits:
            return False
        is_large = len(trial.case.rows[0]) > _LARGE
        return is_large and self.experiments.has_no_time_for_a_cure(trial.case)

    def _claims(self, case: Case) -> bool:
        """A method does not claim ties in what it goes by, or an A - σI that it cannot invert."""
        reader = self.examiner.reader
        if self.spares_ties and causes.is_a_tie(case.rows):
            return False
        if not isinstance(reader, Reading) or reader.pairs is None:
            return True
        if reader.pairs > len(case.rows):
            return False
        settings = self.experiments.arguments.values()
        shifts = [0, *(x for x in settings if isinstance(x, int | float) and abs(x) < 10)]
        values = true_pairs(case.rows).values
        gap = min(abs(x - shift) for x in values for shift in shifts)
        if reader.aim == "least dominant":  # its shift may be small, and not 0
            below, above = (min(values, key=lambda x: abs(x - shift)) for shift in _SMALL_SHIFTS)
            gap = gap if below == above else 0
        return reader.aim in ("dominant", "largest") or bool(gap > 1e-3 * largest_entry(case.rows))

    def _explain(self, trial: Trial, diagnose: Diagnose) -> None:
        found = diagnose(self.experiments, trial)
        is_tie = any(x.mistake.kind == "opposite-pair" for x in found)
        if (
            trial.outcome.hung
            and not is_tie
            and not self.is_quick
            and (again := self.examiner.trial(trial.case, is_patient=True))
        ):
            self.trials[self.trials.index(trial)] = again  # it only needed longer
            return
        if not is_tie and self.experiments.is_our_shortfall(trial.case):
            self.excused.add(trial.case.name)
        else:
            self._record(found)

    def _record(self, found: list[Finding]) -> None:
        self.findings += found
        for finding in found:
            if finding.is_allowed and not self.is_lapack:
                self.excused.add(finding.trial.case.name)
                is_tie = finding.mistake.kind == "opposite-pair"
                self.spares_ties |= is_tie and finding.trial.outcome.hung
            elif not any(finding.trial is x for x in self.failures):
                self.failures.append(finding.trial)

    def _follow_up(self, chosen: list[follow_ups.FollowUp]) -> None:
        for cases_for, diagnose in chosen:
            self._stage([] if self.failures else cases_for(self.experiments, self.course), diagnose)

    def _try_at_random(self) -> None:
        """Now and then any stopping test is met by chance. Once is a weakness, and twice is not."""
        drawn = [] if self.failures else self.course.drawn
        if self.examiner.clock.usual(4) * len(drawn) < _FOR_THE_DRAWN:
            more = (x for i in _SECOND_THOUGHTS for x in replace(self.course, variant=i).drawn)
            failed = sum(map(self._fails, drawn))
            is_chance = failed == 1 and not any(map(self._fails, more))
            self._stage(drawn, causes.of_a_harder_case if is_chance else causes.of_a_plain_case)

    def _fails(self, case: Case) -> bool:
        return self._claims(case) and not self.examiner.trial(case)

    def _habits(self) -> Iterator[Finding]:
        """The weaknesses that no case of the course shows."""
        for trial in [trial for trial in self.trials if trial.outcome.mutated][:1]:
            evidence = f'After the call on "{trial.case.name}", the argument had changed.'
            yield Finding(Mistake("mutates-input", evidence), trial, is_allowed=True)
        if self.course.order:
            evidence = f"It works at order {self.course.order} alone, and was graded there."
            yield Finding(Mistake("fixed-order", evidence), self.trials[0], is_allowed=True)
        if self.examiner.calling.is_banded:
            evidence = "It is written for tridiagonal matrices, and was graded on those."
            yield Finding(Mistake("tridiagonal-only", evidence), self.trials[0], is_allowed=True)
        if isinstance(reader := self.examiner.reader, PCAReading) and reader.skips_the_means:
            evidence = "Each column of its scores is right but for a constant."
            yield Finding(Mistake("uncentred-scores", evidence), self.trials[0], is_allowed=True)
        if self.course.is_pca or self.failures or self.unreached:
            return
        loose = self._first_failure("absolute-tolerance", [1e-12, 1e-40, 1e12])
        # With an absolute tolerance it must fail at the extremes. Only a crash then shows more.
        extreme = self._first_failure("overflow", [1e200] if loose else [1e200, 1e-200])
        for finding in loose + [x for x in extreme if not loose or x.trial.crashed]:
            self.trials.append(finding.trial)
            yield finding

    def _first_failure(self, kind: str, factors: list[float]) -> list[Finding]:
        for factor in factors:
            if not (
                trial := self.examiner.trial(
                    cases.times(factor, self.course.whole), is_lenient=True
                )
            ):
                evidence = (
                    f"It solves a small matrix, but on {factor:g} times that it {trial.symptom}."
                )
                return [Finding(Mistake(kind, evidence), trial, is_allowed=True)]
        return []

    def _hold_to_lapack(self) -> None:
        """Fail every trial whose ratio is past LAPACK's threshold."""
        reader = self.examiner.reader
        for i, trial in enumerate(self.trials):
            a = trial.case.rows
            threshold = 20 if len(a) == len(a[0]) and asymmetry(cases.floats(a)) else 60
            if trial and reader and (ratio := reader.ratio(a, trial.outcome.value)) > threshold:
                self.trials[i] = trial = trial._replace(ok=False)
                evidence = (
                    f'On "{trial.case.name}" its ratio is {ratio:.3g}, not under {threshold}.'
                )
                self._record([Finding(Mistake("unexplained", evidence), trial)])
