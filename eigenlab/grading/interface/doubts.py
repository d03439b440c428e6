"""When a call that gave no answer may be our fault, and what the author can change."""

import re

from eigenlab.grading.interface.arguments import is_blind_guess
from eigenlab.grading.interface.attempts import Attempt
from eigenlab.grading.process.forms import FORMS
from eigenlab.grading.process.protocol import Blame, Entry, NotRun

_A_PATH = re.compile("file|path|csv|arquivo", re.IGNORECASE)
_WELL_UNDER_WAY = 8  # lines; an error after these is hardly that of a wrong argument


def why_not_run(attempt: Attempt, entry: Entry) -> NotRun | None:
    """Why nothing can be said, if no answer was read and that may not be the solver's fault."""
    first = attempt.outcomes[0]
    is_constant = all(x.value == first.value for x in attempt.outcomes)  # as a status of 0 is
    if entry.only_prints and (is_constant or not attempt.fit):
        return NotRun("It only prints. Make it return the values and vectors that it finds.")
    if _A_PATH.search(entry.matrix) and not attempt.fit:
        return NotRun("It reads a file. Give it a parameter for the matrix, in place of the path.")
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
    return None if _is_its_own_error(attempt) else _unanswered(attempt)


def _is_its_own_error(attempt: Attempt) -> bool:
    """A wrong shape or index may come from an eigenvalue, a shift or sizes that we made up."""
    calling = attempt.calling
    guesses = [calling.arguments[name] for name in calling.guessed]
    is_guesswork = calling.is_told or any(x == 0 and isinstance(x, float) for x in guesses)
    is_guesswork |= sum(x in ("n", "few") for x in guesses) > 2
    is_under_way = attempt.lines_run >= _WELL_UNDER_WAY and not is_guesswork
    return attempt.outcomes[0].blame is Blame.EITHER and (is_under_way or not calling.guessed)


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
