"""The ways to call a solver that are worth a try, the likeliest first."""

import re
from collections.abc import Iterator, Mapping
from itertools import combinations, product
from typing import Any, NamedTuple

from eigenlab.grading.interface.arguments import (
    ANYTHING,
    START,
    SUBDIAGONAL,
    Calling,
    guessed_arguments,
    optional_counts,
)
from eigenlab.grading.process.protocol import Entry, Profile

_BESIDE_THE_DIAGONAL = re.compile("sub|off|super|beta|gam|^[bceg]$", re.IGNORECASE)
_A_ROW_IS_A_SAMPLE = re.compile(
    r"\brows?\b((?!col|feat|variab)[\w ]){1,25}\b(sample|data ?point|observation)"
    r"|n_?samples\W{1,5}n_?features",
    re.IGNORECASE,
)


class Wishes(NamedTuple):
    arguments: Mapping[str, Any]
    layout: str | None
    wants_all: bool


def callings_for(profile: Profile, is_pca: bool, wishes: Wishes) -> list[Calling]:
    """Those that the names of its parameters suggest, and then the long shots."""
    usual = list(_by_names(profile, is_pca, wishes))
    return [*usual, *_long_shots(usual, profile)]


def _by_names(profile: Profile, is_pca: bool, wishes: Wishes) -> Iterator[Calling]:
    for i, entry in enumerate(profile.entries):
        forms = sorted(profile.forms, key=lambda form: not _is_annotated(entry, form))
        may_turn = is_pca and not _A_ROW_IS_A_SAMPLE.search(entry.words)
        for guess in guessed_arguments(entry, wishes.arguments, is_pca, wishes.wants_all):
            for is_turned, form in product((False, True) if may_turn else (False,), forms):
                calling = Calling(i, form, guess | dict(wishes.arguments), tuple(guess), is_turned)
                yield calling._replace(is_a_covariance=is_pca and "cov" in entry.matrix.lower())
        beside = [] if is_pca else list(filter(_BESIDE_THE_DIAGONAL.search, entry.required))
        for names in [*combinations(beside, 1), *combinations(beside, 2)]:  # below, and above
            given = {**dict.fromkeys(names, SUBDIAGONAL), **wishes.arguments}
            guess = next(guessed_arguments(entry, given, is_pca, wishes.wants_all))
            for form in profile.forms[:2]:
                yield Calling(i, form, guess | given, (*guess, *names), is_banded=True)


def _is_annotated(entry: Entry, form: str) -> bool:
    """Such code may run on an array too, and mean something else there."""
    kind = {"matrix": r"(np|numpy)\.matrix", "sparse": r"[\w.]*\bcs[rc]_"}.get(form)
    return bool(kind and re.search(rf"\b{entry.matrix}: '?{kind}", entry.signature))


def _long_shots(usual: list[Calling], profile: Profile) -> Iterator[Calling]:
    """A name may mislead, as a `tol` that counts digits does. A default may suit one order."""
    for calling in [*usual[:2], *[x for x in usual if x.is_banded][:2]]:
        entry = profile.entries[calling.entry]
        counts = optional_counts(entry, calling.arguments)
        starts = [x for x in entry.defaults if re.search(START, x) and x not in calling.arguments]
        for name, guess in [
            *product(counts, ["n"]),
            *product(starts, ["random"]),
            *product(calling.guessed, ANYTHING),
        ]:
            guessed = tuple(dict.fromkeys([*calling.guessed, name]))
            arguments = {**calling.arguments, name: guess}
            yield calling._replace(arguments=arguments, guessed=guessed, is_a_long_shot=True)
