"""Cases that are made for one solver, once it has passed those before them.

Each changes one thing, so a failure has its cause at hand.
"""

import math
import re
from collections.abc import Callable
from fractions import Fraction

from eigenlab.checks.mistakes import Mistake
from eigenlab.core.kernels import Row, Rows, dot, identity
from eigenlab.grading import cases
from eigenlab.grading.cases import Case, Course
from eigenlab.grading.diagnosis import causes
from eigenlab.grading.diagnosis.experiments import Experiments
from eigenlab.grading.diagnosis.findings import Diagnose, Finding, blamed, symptom
from eigenlab.grading.interface.arguments import SHIFT, counts_components
from eigenlab.grading.interface.solver_answers import Reading
from eigenlab.grading.trials import Trial

FollowUp = tuple[Callable[[Experiments, Course], list[Case]], Diagnose]

_A_SHIFT = 2.5
_SIMPLE = 12  # the largest denominator in the ratios of a start that was typed, and not drawn


def _as_integers(experiments: Experiments, course: Course) -> list[Case]:
    if experiments.examiner.calling.form == "sympy":  # there integers lose nothing, but time
        return []
    name, rows, _ = experiments.examiner.suited(course.whole)
    return [Case(f"{name}, as integers", [list(map(round, row)) for row in rows])]


def _truncation(experiments: Experiments, trial: Trial) -> list[Finding]:
    if not experiments.examiner.trial(Case("", cases.floats(trial.case.rows))):
        return []  # a weakness has excused that already
    if experiments.lucky_attempts(trial):
        return causes.of_a_plain_case(experiments, trial)
    evidence = f"It solves whole numbers as floats, but as integers it {trial.symptom}."
    return [Finding(Mistake("integer-truncation", evidence), trial)]


def _for_other_counts(experiments: Experiments, course: Course) -> list[Case]:
    """With k = 1 a matrix may turn into a vector. Or k may be ignored, and 1 or 2 written in."""
    counts = [name for name, x in experiments.arguments.items() if counts_components(name, x)]
    if not course.is_pca or not counts:
        return []
    (name, rows, _), count = course.probes[0], counts[0]
    is_surely_a_count = counts_components(count, None) and len(rows[0]) > 3
    chosen = [
        Case(f"{name}, with {count}={k}", rows, {count: k})
        for k in ((1, 3) if is_surely_a_count else (1,))
    ]
    # It may need two, and say so.
    return [case for case in chosen if not experiments.examiner.trial(case).outcome.gave_up]


def _with_a_shift(experiments: Experiments, course: Course) -> list[Case]:
    """With a shift of 0, it does no harm to forget the shift, or to give it the wrong sign."""
    given = experiments.arguments
    shifts = [name for name, x in given.items() if x == 0 and re.search(SHIFT, name.lower())]
    if course.is_pca or not shifts:
        return []
    values = [_A_SHIFT + 12 / 4**i for i in range(course.order or 3)]
    rows = cases.with_spectrum(values, seed=5 + course.variant)
    return [Case(f"positive definite, with {shifts[0]}={_A_SHIFT}", rows, {shifts[0]: _A_SHIFT})]


def _against_its_start(experiments: Experiments, course: Course) -> list[Case]:
    """Two matrices with its start for an eigenvector: of the largest value, and of the smallest."""
    if (start := _typed_start(experiments, course.order or 3)) is None:
        return []
    i, j, *_ = sorted(range(len(start)), key=lambda k: -abs(start[k]))
    across = [{i: start[j], j: -start[i]}.get(k, 0) for k in range(len(start))]
    return [
        Case(
            f"its start {tuple(start)} is an eigenvector of the {end} value", _along(across, *pair)
        )
        for end, pair in {"smallest": (1, 3), "largest": (3, 1)}.items()
    ]


def _nearly_tied(experiments: Experiments, course: Course) -> list[Case]:
    """For the quadratic formula. Here rounding makes trace² less than 4·det."""
    case = Case("two values that nearly tie", [[1.8, 0.0], [0.0, 1.800000001]])
    return [case] if course.order == 2 and not course.is_pca else []


def _typed_start(experiments: Experiments, n: int) -> Row | None:
    """In whole numbers. An iteration on the identity gives back the vector that it started from."""
    examiner, case = experiments.examiner, Case("", cases.floats(identity(n)))
    reader = examiner.reader
    if not (isinstance(reader, Reading) and reader.vectors and reader.aim):
        return None
    if not (trial := examiner.trial(case)):
        return None
    v = reader.extract(case.rows, trial.outcome.value)[1][0]
    ratios = [(x / max(v, key=abs)).real for x in v]
    simple = [Fraction(x).limit_denominator(_SIMPLE) for x in ratios]
    if math.dist(ratios, simple) > 1e-9:
        return None
    return [int(x * math.lcm(*(y.denominator for y in simple))) for x in simple]


def _along(u: Row, elsewhere: int, there: int) -> Rows:
    """Whole numbers, with the eigenvalue `there`·‖u‖² along u and `elsewhere`·‖u‖² across it."""
    return [
        [float(elsewhere * dot(u, u) * e + (there - elsewhere) * x * y) for y, e in zip(u, row)]
        for x, row in zip(u, identity(len(u)))
    ]


def _unless_cured(kind: str, evidence: str) -> Diagnose:
    """The case was made to show this mistake, but tighter settings may be all that it needs."""

    def diagnose(experiments: Experiments, trial: Trial) -> list[Finding]:
        if experiments.cure(trial.case):
            return causes.of_a_harder_case(experiments, trial)
        return blamed(kind, trial, evidence)

    return diagnose


def cancellation(experiments: Experiments, trial: Trial) -> list[Finding]:
    """For the table that lies far from the origin."""
    if experiments.cure(trial.case) or not experiments.examiner.trial(cases.PCA_SMALL):
        return causes.of_a_harder_case(experiments, trial)
    evidence = f"It is right on a small table, but with 1e9 added it {trial.symptom}."
    # Here E[x²] - E[x]² keeps 5 digits, and single precision, which is no mistake, keeps 2 or 3.
    nearer = Case("", [[x / 3 + 3e5 for x in row] for row in cases.PCA_SMALL.rows])
    if experiments.examiner.trial(nearer).digits < 3.5:
        return [Finding(Mistake("single-precision", evidence), trial, is_allowed=True)]
    return [Finding(Mistake("cancellation", evidence), trial)]


OF_THE_CALL: list[FollowUp] = [
    (_as_integers, _truncation),
    (_for_other_counts, lambda _, trial: symptom(trial)),
    (_with_a_shift, _unless_cured("wrong-shift", ", though it is right with a shift of 0.")),
]
OF_THE_METHOD: list[FollowUp] = [
    (_against_its_start, _unless_cured("bad-start", ".")),
    (_nearly_tied, _unless_cured("negative-root", ", though it solves a multiple of I.")),
]
