"""How to call a solver: by which entry, with what kind of matrix, and with what other arguments."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import islice, product
from statistics import fmean, pstdev
from typing import Any, NamedTuple

from eigenlab.core.errors import InputError
from eigenlab.core.kernels import Row, Rows, diagonal, identity, normalized, transposed
from eigenlab.core.scalars import FLOAT
from eigenlab.grading.interface.solver_answers import true_pairs
from eigenlab.grading.process.forms import FORMS
from eigenlab.grading.process.protocol import Call, Entry
from eigenlab.solvers.steps import random_vectors
from eigenlab.stats.moments import covariance

TOLERANCE = "tol|(?<!st)(?<!swe)eps|thresh|prec|delta|err|accura|^ep?$"
CAP = "iter|step|simul|loop|epoch|cycle|round|times|^its?$|max|limit|sweep|rotation|count"
SHIFT = "shift|sigma|^mu_?0?$|target"
START = r"^[xvbuqyz]_?(\d|o|k|in|init)?$|^[xv]_?0|start|init|guess|vec|vet|approx"
SUBDIAGONAL = "the subdiagonal"
_TOLD = ("an eigenvalue", "the eigenvalues")  # for code that goes on to find the vectors
_BLIND = ["n", 1000, 1e-12, "random", "a column", 0.0]
ANYTHING = [10, *_BLIND, "the identity", "the matrix", *_TOLD]

# What to try for a parameter, by its name. "n" and the vectors follow the matrix's size.
_GUESSES: list[tuple[str, list[Any]]] = [
    ("^(e|eig|eigen)_?val(ue)?s$", list(reversed(_TOLD))),
    ("^(e|eig|eigen)_?val(ue)?$", [*_TOLD, 0.0]),
    ("sweep", [30]),
    ("rotation", [10_000]),
    (TOLERANCE, [1e-12, 1e-8]),
    (CAP, [1000]),
    ("^(lo|low|lower|left)(_|$)", [-1000.0]),
    ("^(hi|high|upper|right)(_|$)", [1000.0]),
    ("^(?!.*vec).*(eig.*val|lambda|shift)", [0.0, *_TOLD]),
    (START, ["random", "a column", "a row"]),
    (f"{SHIFT}|^lam|^l$|alpha", [0.0, *_TOLD]),
    ("^p$|digit|decimal", [10, "n"]),
    ("seed", [0]),
    ("verbose|debug|show|plot|print|^log", [False]),
    ("comp|dim|size|order|eig|pair|top|rank|rows|col", ["n"]),
    ("mat|ident", ["n", "the identity"]),
    ("", _BLIND),
]
_FOR_A_FEW = [("comp|keep|dims|pair|top|rank|^k$", [2])]
_FOR_A_PCA: list[tuple[str, list[Any]]] = [
    ("comp|keep|dim|top|rank|^k$", ["few"]),
    ("cov", ["the covariance"]),
    ("test|new", ["the table"]),
    ("^(features|columns|cols)$", ["few", "its columns"]),
    ("mean|avg|average|^mu$", ["the means"]),
    ("std|deviation", ["the deviations"]),
    ("label|^y$|target|name", [None]),
    ("var|ratio|percent|energy", [0.95, 2]),
    ("feat|num|^[ndmlpr]$|pcs?$", ["few", 0.95]),
]
_DEFAULT = object()  # the guess that a parameter is best left alone
_ORDERS = ("n", "N", "size", "dim", "order")  # with a default, that of the demonstration
_MOST_GUESSES = 24
_NARROW = 5  # columns. A wider table is asked for its late components too.


def _random(rows: Rows) -> Row:
    return normalized(next(random_vectors(len(rows[0]), FLOAT, 7)))


def _moved(table: Rows) -> Rows:
    """Each column by another amount, so that no axis of ours is at right angles to the move."""
    return [[x + 3**j for j, x in enumerate(row)] for row in table]


def _eigenvalues(rows: Rows) -> Row:
    """Off by a rounding error, as computed ones are, so that A - λI can be inverted."""
    values = true_pairs(rows).values if len(rows) == len(rows[0]) else [0.0]
    return [x * (1 + 1e-14) for x in sorted(values, key=abs, reverse=True)]


# The arguments that follow the matrix.
_FOLLOWING: dict[str, Callable[[Rows], Any]] = {
    "n": lambda rows: len(rows[0]),
    "few": lambda rows: 2 if len(rows[0]) <= _NARROW else len(rows[0]) - 1,
    "ones": lambda rows: [1.0] * len(rows[0]),
    "random": _random,
    "a column": lambda rows: transposed([_random(rows)]),
    "a row": lambda rows: [_random(rows)],
    "the identity": lambda rows: identity(len(rows)),
    SUBDIAGONAL: lambda rows: diagonal(rows[1:]),
    "an eigenvalue": lambda rows: _eigenvalues(rows)[0],
    "the eigenvalues": _eigenvalues,
    "the matrix": lambda rows: rows,
    "the table": lambda rows: rows,
    "the covariance": lambda rows: covariance(rows).tolist(),
    "its columns": lambda rows: list(range(len(rows[0]))),
    "the means": lambda rows: list(map(fmean, transposed(rows))),
    "the deviations": lambda rows: list(map(pstdev, transposed(rows))),
}


class Calling(NamedTuple):
    entry: int
    form: str
    arguments: Mapping[str, Any]
    guessed: tuple[str, ...] = ()  # the arguments that were our own choice
    is_turned: bool = False  # whether a table goes in with a row for each variable
    is_banded: bool = False  # whether a matrix is made tridiagonal first
    is_a_covariance: bool = False  # whether a table's covariance goes in, in place of the table
    is_a_long_shot: bool = False  # whether an argument goes against its name

    @property
    def is_told(self) -> bool:
        """Whether it is given a part of the answer."""
        return self._guesses_any(*_TOLD)

    def _guesses_any(self, *guesses: str) -> bool:
        return any(self.arguments[name] in guesses for name in self.guessed)

    def call(self, rows: Rows) -> Call:
        """The call for one matrix."""
        arguments = {
            k: _FOLLOWING[x](rows) if isinstance(x, str) and x in _FOLLOWING else x
            for k, x in self.arguments.items()
        }
        if self._guesses_any(SUBDIAGONAL):
            return Call(diagonal(rows), self.entry, self.form, arguments)
        if self.is_a_covariance:
            return Call(covariance(rows).tolist(), self.entry, self.form, arguments)
        laid_out = transposed if self.is_turned else list
        moved = laid_out(_moved(rows)) if len(rows) != len(rows[0]) else None
        return Call(laid_out(rows), self.entry, self.form, arguments, moved)

    def __str__(self) -> str:
        extras = ", ".join(f"{name}={value}" for name, value in self.arguments.items())
        matrix = FORMS[self.form] + (" with a row for each variable" if self.is_turned else "")
        matrix = "the diagonal" if self._guesses_any(SUBDIAGONAL) else matrix
        matrix = f"the covariance, as {matrix}" if self.is_a_covariance else matrix
        return f"It takes {matrix}" + (f", and was called with {extras}." if extras else ".")


def guessed_arguments(
    entry: Entry, given: Mapping[str, Any], is_pca: bool, wants_all: bool
) -> Iterator[dict[str, Any]]:
    """Each likely filling of the required parameters that the caller leaves, the likeliest first.

    A solver that ranks its pairs is asked for two. Asked for all, it could not pick wrongly.
    """
    ranks = not wants_all and (is_pca or "dominant" in entry.words.lower())
    guesses = [*([] if not ranks else _FOR_A_PCA if is_pca else _FOR_A_FEW), *_GUESSES]
    names = [name for name in entry.required if name not in given]
    options = [
        entry.hints.get(name) or next(xs for key, xs in guesses if re.search(key, name.lower()))
        for name in names
    ]
    # A PCA's default number of components may be None, or too large for our tables.
    orders = [x for x in entry.defaults if x in _ORDERS and x not in given]
    for name in optional_counts(entry, given)[:1] if is_pca else orders:
        tries = [_DEFAULT, "few" if is_pca else "n"]
        is_many = is_pca and (entry.defaults[name] or 0) > 2
        names, options = [*names, name], [*options, tries[::-1] if is_many else tries]
    choices = islice(product(*(range(len(xs)) for xs in options)), 1000)
    for choice in sorted(choices, key=sum)[:_MOST_GUESSES]:
        yield {name: xs[i] for name, xs, i in zip(names, options, choice) if xs[i] is not _DEFAULT}


def optional_counts(entry: Entry, given: Mapping[str, Any]) -> list[str]:
    """The parameters with a default that say how many pairs to keep, and are not given."""
    return [k for k, x in entry.defaults.items() if counts_components(k, x) and k not in given]


def counts_components(name: str, value: object) -> bool:
    """Whether a parameter, with its default or our guess, is the number of pairs to keep."""
    is_named = re.search(
        "comp|dims|^(top_?)?k$|^n(um)?_?(eig|vec)", name.lower()
    ) and not isinstance(value, float)
    return value == "few" or bool(is_named and not re.search("comput|return", name.lower()))


def is_blind_guess(name: str) -> bool:
    """Whether a parameter's name says nothing of what it takes."""
    known = (pattern for pattern, _ in _GUESSES if pattern)
    return name.lower() != "n" and not any(re.search(pattern, name.lower()) for pattern in known)


def check_given(entry: Entry, given: Mapping[str, Any]) -> None:
    """Refuse an argument that the solver has no parameter for."""
    accepted = [*entry.required, *entry.defaults]
    for name in given:
        if not entry.takes_any and name not in accepted:
            known = ", ".join(accepted) or "only the matrix"
            raise InputError(f'the solver has no parameter "{name}". It takes {known}.')
