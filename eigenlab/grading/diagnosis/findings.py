"""A failed trial, with the mistake that lies behind it."""

from collections.abc import Callable
from typing import NamedTuple

from eigenlab.checks.mistakes import Mistake
from eigenlab.grading.diagnosis.experiments import Experiments
from eigenlab.grading.trials import Trial


class Finding(NamedTuple):
    mistake: Mistake
    trial: Trial
    is_allowed: bool = False  # a weakness, which fails only the harder level


Diagnose = Callable[[Experiments, Trial], list[Finding]]


def blamed(kind: str, trial: Trial, evidence: str) -> list[Finding]:
    """`evidence` goes on from the trial's story."""
    return [Finding(Mistake(kind, f"{trial.story}{evidence}"), trial)]


def symptom(trial: Trial) -> list[Finding]:
    """What happened, with no claim about why."""
    if trial.accuracy and trial.accuracy.flaw:
        return [Finding(trial.placed(trial.accuracy.flaw._replace(kind="unexplained")), trial)]
    kind = "hang" if trial.outcome.hung else "raises" if trial.outcome.blame else "unexplained"
    return blamed("wrong-shape" if trial.is_misshapen else kind, trial, ".")
