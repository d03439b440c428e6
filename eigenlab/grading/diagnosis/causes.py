"""Why one case failed. The suspects are tested in turn, those with the surest evidence first."""

from eigenlab.checks.mistakes import Mistake
from eigenlab.core.inputs import asymmetry
from eigenlab.core.kernels import Rows
from eigenlab.grading.diagnosis.experiments import Experiments, has_tied_moduli
from eigenlab.grading.diagnosis.findings import Finding, symptom
from eigenlab.grading.diagnosis.remains import by_values_held, by_vector_held, by_working_copy
from eigenlab.grading.diagnosis.stages import by_means, by_stage, by_total, by_unpacking
from eigenlab.grading.diagnosis.suspects import (
    by_answer,
    by_count,
    by_first_pair,
    by_last_value,
    by_luck,
    by_moduli,
    by_multiplicity,
    by_pivot,
    by_quotient,
    by_reciprocal,
    by_remedy,
    by_rotation,
    by_rounding,
    by_rounds,
    by_settings,
    by_stop,
)
from eigenlab.grading.diagnosis.variations import (
    by_axes,
    by_band,
    by_constancy,
    by_difficulty,
    by_mean,
    by_order,
    by_sign,
    by_size,
    by_start,
)
from eigenlab.grading.interface.solver_answers import true_pairs
from eigenlab.grading.trials import Trial


def of_a_plain_case(experiments: Experiments, trial: Trial) -> list[Finding]:
    """No special difficulty can be to blame here."""
    is_table = len(trial.case.rows) != len(trial.case.rows[0])
    tests = _FOR_A_TABLE if is_table else _FOR_A_MATRIX
    found = next((found for test in tests if (found := test(experiments, trial))), None)
    if not found and is_table and trial.accuracy and (reader := experiments.examiner.reader):
        mistakes = reader.diagnose(trial.case.rows, trial.outcome.value, 3)
        found = [Finding(trial.placed(x), trial) for x in mistakes if not x.is_named]
    return found or symptom(trial)


def beyond_its_method(experiments: Experiments, trial: Trial) -> list[Finding]:
    """The failures that the textbook's own version shares."""
    a = trial.case.rows
    if len(a) == 1 and trial.accuracy is None and experiments.examiner.reader:
        # An iteration has nothing to work on there.
        return [Finding(Mistake("fixed-order", f"{trial.story}."), trial, is_allowed=True)]
    if is_a_tie(a) and experiments.goes_by_modulus(len(a)):
        evidence = (
            f"{trial.story}. It passes once a multiple of I is added, so that no two moduli tie."
        )
        return [Finding(Mistake("opposite-pair", evidence), trial, is_allowed=True)]
    return []


def is_a_tie(a: Rows) -> bool:
    """Whether this is a symmetric matrix with λ and -λ."""
    return len(a) == len(a[0]) and not asymmetry(a) and has_tied_moduli(true_pairs(a).values)


def of_a_harder_case(experiments: Experiments, trial: Trial) -> list[Finding]:
    """The solver is right on plain cases, so what sets this one apart is the first suspect."""
    a = trial.case.rows
    if found := beyond_its_method(experiments, trial):
        return found
    if found := by_settings(experiments, trial):
        return [
            x._replace(
                is_allowed=experiments.examiner.digits is None and x.mistake.kind == "stopped-early"
            )
            for x in found
        ]
    tests = _FOR_A_HARDER_MATRIX if len(a) == len(a[0]) else [by_luck, by_answer]
    found = next((found for test in tests if (found := test(experiments, trial))), [])
    if found and not trial.outcome.hung:
        return found
    # With a cap, a stall would end in an error. Every other cause lies deeper than the cap.
    stalls = any(x.mistake.kind == "shift-stall" for x in found)
    return symptom(trial) + found if stalls else found + symptom(trial)


_FOR_A_TABLE = [by_luck, by_unpacking, by_total, by_answer, by_settings, by_means, by_stage]
_FOR_A_MATRIX = [
    by_luck, by_pivot, by_reciprocal, by_answer, by_moduli, by_rotation, by_settings, by_constancy,
    by_remedy, by_values_held, by_sign, by_size, by_mean, by_axes, by_band, by_rounds,
    by_first_pair, by_rounding, by_stop, by_last_value, by_order, by_quotient, by_vector_held,
    by_working_copy,
]  # fmt: skip
_FOR_A_HARDER_MATRIX = [
    by_count, by_multiplicity, by_moduli, by_start, by_luck, by_remedy, by_size, by_answer,
    by_order, by_stop, by_axes, by_difficulty, by_rounding, by_last_value, by_values_held, by_sign,
    by_band, by_vector_held, by_working_copy,
]  # fmt: skip
