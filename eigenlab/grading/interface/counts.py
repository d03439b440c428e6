"""Second thoughts about a parameter that was given a count, or has one for its default."""

import re
from statistics import fmean

from eigenlab.grading.interface.arguments import CAP, Calling, is_blind_guess
from eigenlab.grading.interface.attempts import GOOD, Attempt, Prober

_SETTLED = 6  # digits
_ENOUGH = 1000  # steps
_SLOW = 0.1  # seconds at order 4, at which the cases would take a whole run


def with_fewer_steps(prober: Prober, calling: Calling) -> Calling:
    """One that always runs to a default of 500,000 steps would get through hardly any case."""
    examiner, defaults = prober.examiner, prober.profile.entries[calling.entry].defaults
    far = [
        name
        for name, x in defaults.items()
        if re.search(CAP, name.lower()) and (x or 0) > _ENOUGH and name not in calling.arguments
    ]
    fewer = calling._replace(
        arguments={**calling.arguments, **dict.fromkeys(far, _ENOUGH)},
        guessed=(*calling.guessed, *far),
    )

    def seconds(one: Calling) -> float:
        examiner.calling = one
        return examiner.outcome(examiner.suited(prober.course.probes[0]).rows).seconds

    is_slow = far and seconds(calling) > _SLOW
    return fewer if is_slow and seconds(fewer) < seconds(calling) / 2 else calling


def with_caps(prober: Prober, best: Attempt) -> Attempt:
    """What was taken for the order is a cap, if a larger number gives more digits."""
    if best.cost >= GOOD or prober.course.is_pca:
        return best
    probes = prober.course.probes
    for name in (x for x in best.calling.guessed if best.calling.arguments[x] == "n" != x):
        if (digits := fmean(prober.digits(best, probes))) < _SETTLED:
            other = _with(prober, best, name, _ENOUGH)
            if other.reader == best.reader and fmean(prober.digits(other, probes)) > digits + 0.3:
                best = other
    return best


def unshifted(prober: Prober, best: Attempt) -> Attempt:
    """What was taken for a count is a shift, if 0 leads to the least dominant pair."""
    for name in (x for x in best.calling.guessed if best.calling.arguments[x] in ("n", 1000)):
        if is_blind_guess(name) and getattr(best.reader, "pairs", None) == 1:
            other = _with(prober, best, name, 0.0)
            if other.cost < GOOD and getattr(other.reader, "aim", None) == "least dominant":
                return other
    return best


def _with(prober: Prober, attempt: Attempt, name: str, value: float) -> Attempt:
    calling = attempt.calling
    return prober.tried(calling._replace(arguments={**calling.arguments, name: value}))
