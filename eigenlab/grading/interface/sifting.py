"""One way of calling after another: which are due, which are kept, and when to stop."""

import math

from eigenlab.grading.interface.arguments import Calling
from eigenlab.grading.interface.attempts import GOOD, HOPELESS, UNREAD, Attempt, Prober
from eigenlab.grading.interface.callings import Wishes, callings_for
from eigenlab.grading.interface.counts import with_fewer_steps
from eigenlab.grading.process.forms import RARE_FORMS
from eigenlab.grading.process.protocol import Entry

_SECONDS = 14  # of the whole run's time
_MANY = 50  # rounds of a loop


def attempts_with(prober: Prober, wishes: Wishes) -> list[Attempt]:
    """Up to the first that gives right answers."""
    attempts: list[Attempt] = []
    for calling in callings_for(prober.profile, prober.course.is_pca, wishes):
        entry = prober.profile.entries[calling.entry]
        earlier = [x for x in attempts if x.calling.entry < calling.entry]
        if any(x.rules_out(entry) for x in earlier) or not _is_due(calling, attempts):
            continue
        attempt = prober.tried(with_fewer_steps(prober, calling))
        if attempt.cost < _limit(calling, entry, earlier) or _runs_out(attempt, attempts):
            attempts.append(attempt)
        if attempts and (attempts[-1].cost < GOOD or prober.examiner.clock.spent > _SECONDS):
            break
    return attempts


def _is_due(calling: Calling, attempts: list[Attempt]) -> bool:
    """The rare callings wait until the others have failed."""
    if calling.form in RARE_FORMS:
        return all(x.outcomes[0].blame or x.calling.form in RARE_FORMS for x in attempts)
    return not (calling.is_a_long_shot and any(x.fit or x.outcomes[0].hung for x in attempts))


def _limit(calling: Calling, entry: Entry, earlier: list[Attempt]) -> float:
    """The cost from which an answer is dropped: after an unlikely call, the fault may be ours."""
    if calling.is_a_long_shot or (calling.entry and entry.is_unlikely):
        return HOPELESS
    if any(x.fit for x in earlier):
        return GOOD
    return UNREAD if calling.form in RARE_FORMS or calling.is_banded else math.inf


def _runs_out(attempt: Attempt, others: list[Attempt]) -> bool:
    """Whether it took a rare form, and went round its loop until it gave up or was cut off."""
    first = attempt.outcomes[0]
    is_rare = attempt.calling.form in RARE_FORMS and not attempt.calling.entry
    is_farthest = all(x.lines_run < attempt.lines_run for x in others)
    return is_rare and is_farthest and (first.gave_up or first.hung) and attempt.rounds > _MANY
