"""The matrices that a solver is tried on.

Plain cases are full, with distinct diagonal entries and well separated moduli: every textbook
method can solve them. Each special case adds one difficulty.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise, product
from operator import mul
from random import Random
from typing import NamedTuple

from eigenlab import gallery
from eigenlab.core.inputs import symmetrized
from eigenlab.core.kernels import Row, Rows, matmul, mirrored, scaled
from eigenlab.core.qr import qr
from eigenlab.core.systems import inverse
from eigenlab.display.text import listed
from eigenlab.driver.eigen import eigen
from eigenlab.gallery.planting import turned, with_spectrum as nearly_symmetric
from eigenlab.solvers.steps import drain
from eigenlab.solvers.symmetric.tridiagonal import Tridiagonal, reduction_steps
from eigenlab.stats.moments import center

_DRAWN, _DRAWN_TABLES = 24, 12


class Case(NamedTuple):
    name: str
    rows: Rows
    arguments: Mapping[str, float] = {}  # that differ from the usual call's


def named_cases(names: Sequence[str]) -> str:
    """The first few, for a message."""
    return listed([f'"{name}"' for name in names], 3)


def floats(rows: Rows) -> Rows:
    """The rows as floats."""
    return [list(map(float, row)) for row in rows]


def with_spectrum(values: Row, seed: int) -> Rows:
    """Symmetric to the last bit, since many solvers assert that."""
    return symmetrized(nearly_symmetric(values, seed))


def _named(*names: str) -> list[Case]:
    return [Case(name, floats(gallery.get(name).tolist())) for name in names]


def _falling(n: int, ratio: float, signs: Sequence[int], seed: int) -> Rows:
    return with_spectrum(
        [12 * ratio**i * signs[i % len(signs)] for i in range(n)], seed=100 * seed + n
    )


def _whole_numbers(n: int, seed: int) -> Rows:
    """Full, with distinct diagonal entries, and each modulus under 0.6 of the one before."""
    random = Random(100 * seed + n)
    while True:  # about one draw in ten will do
        entries = random.sample(range(-9, 13), n)
        a = floats(
            mirrored([[*random.choices([-2, -1, 1, 2, 3], k=i), x] for i, x in enumerate(entries)])
        )
        values, vectors = eigen(a)
        moduli = sorted(map(abs, values))
        is_even = all(abs(sum(v)) > 0.1 for v in vectors.T) and moduli[0] > 0.5
        if is_even and all(x < 0.6 * y for x, y in pairwise(moduli)):
            return a


SMALL = Case("whole numbers, order 3", floats([[3, 1, 2], [1, 12, 1], [2, 1, 5]]))
OPPOSITE = Case("full, with λ and -λ", with_spectrum([6, -6, 2.5], seed=3))
OPPOSITE_LEAST = Case("full, with λ and -λ the smallest", with_spectrum([14, 2.5, -2.5], seed=3))
# (1, 1, 1) is the eigenvector of the smallest of three well separated eigenvalues.
ROW_SUMS = Case("equal row sums", floats([[6, -1, -4], [-1, 2.5, -0.5], [-4, -0.5, 5.5]]))
# Here it is that of the largest, which inverse iteration must leave.
ROW_SUMS_LARGEST = Case("large equal row sums", floats([[5, 1, 2], [1, 6.5, 0.5], [2, 0.5, 5.5]]))
TRIDIAGONAL = Case("", floats([[12, 2, 0, 0], [2, 5, -2, 0], [0, -2, 3, 1], [0, 0, 1, 1]]))
CORNERS = Case(
    "zeros beside the diagonal, and not in the corners", floats([[3, 0, 2], [0, 1, 0], [2, 0, 12]])
)
_SPECIAL = [  # the most telling first, in case there is no time for all
    *_named("midpoint", "solved"),
    OPPOSITE,
    ROW_SUMS,
    ROW_SUMS_LARGEST,
    *_named("chain", "far-apart", "swap", "path", "hidden-dominant"),
    Case("two blocks", floats([[1, 0, 0], [0, 3, 1], [0, 1, 6]])),
    Case("two blocks of order 2", floats([[2, 1, 0, 0], [1, 2, 0, 0], [0, 0, 9, 3], [0, 0, 3, 9]])),
    Case("diagonal, with a negative value", floats([[3, 0, 0], [0, -7, 0], [0, 0, 1]])),
    Case("a dominant vector of opposite entries", floats([[1, -2], [-2, 1]])),
    Case("diagonal, order 2", floats([[4, 0], [0, -2]])),
    Case("full, with a double eigenvalue", with_spectrum([8, 8, 3, 1], seed=4)),
    *_named("identity:3", "near-identity", "triangle", "zero-row", "ones:4"),
]
_RARER = [  # these can fail a solver, and do not count in its score
    Case("a zero in the corner", floats([[0, 2, 1], [2, 4, 1], [1, 1, 12]])),
    Case("opposite entries, and values 4 and -2", floats([[1, -3], [-3, 1]])),
    Case("opposite entries, and values 3 and -1", floats([[1, 2], [2, 1]])),
    Case("singular, order 2", floats([[1, 2], [2, 4]])),
    CORNERS,
    *_named("identity:5"),  # a root of that multiplicity keeps 3 digits
]
_LONG_CHAIN = Case("a long chain, with close values", Tridiagonal([10.0] * 12, [4.0] * 11).dense())
# Likewise for a PCA: (1, 1, 1) lacks the direction of its first axis.
_OPPOSED = Case(
    "two columns that move against each other",
    floats([[3 * y + 7 * x, 3 * y - 7 * x, z] for x, y, z in product((0, 1), repeat=3)]),
)
ORDER_ONE = Case("order 1", [[-3.0]])


@dataclass(frozen=True)
class Course:
    """The cases for one solver. Another `variant` has other matrices of the same kinds."""

    is_pca: bool = False
    general: bool = False
    order: int | None = None  # the only one, or number of columns, if that is written into the code
    variant: int = 0

    def _full(self, kind: str, n: int, signs: Sequence[int], ratio: float = 0.5) -> Case:
        return Case(f"{kind}, order {n}", _falling(n, ratio, signs, self.variant + len(signs)))

    @cached_property
    def probes(self) -> list[Case]:
        """Those from which the calling and the reading are worked out."""
        if self.is_pca:
            third = _table(25, [7, 4, 2, 1, 0.5, 0.2][: self.order or 4], self.variant)
            return [
                _table(30, [8, 4, 2, 1, 0.5, 0.2][: self.order or 4], self.variant),
                _table(45, [12, 7, 4, 2, 1, 0.5][: self.order or 5], self.variant),
                Case("already centred", center(third.rows).tolist()),
            ]
        return [
            self._full("positive definite", self.order or 4, [1]),
            self._full("positive definite, again", self.order or 3, [1, 1, 1], 0.4),
            self._full("indefinite", self.order or 5, [-1, 1]),
            self._full("indefinite, again", self.order or 4, [1, -1, 1, -1]),
        ]

    @cached_property
    def whole(self) -> Case:
        """One of small whole numbers, which is also given as integers."""
        if self.is_pca:
            rows = floats([list(map(round, row)) for row in self.probes[0].rows])
            return Case(PCA_SMALL.name, rows) if self.order else PCA_SMALL
        n = self.order or 3
        return (
            SMALL
            if n == 3
            else Case(
                f"whole numbers, order {n}",
                floats([[round(x * 2 ** (n - 1)) for x in row] for row in self.probes[0].rows]),
            )
        )

    @cached_property
    def plain(self) -> list[Case]:
        """Small and well separated: every textbook method can solve them."""
        if self.is_pca:
            rising = [
                [2**j * x for j, x in enumerate(row)]
                for row in _table(50, [1, 1.5, 1, 2], self.variant).rows
            ]
            others = [self.whole, Case("rising variances", rising)]
            return [*self.probes, *self._of_its_order(others)]
        extra = [
            Case(f"whole numbers {i + 1}, order {n}", _whole_numbers(n, 10 * self.variant + i))
            for i, n in enumerate([2, 2, 2, 3, 3, 3])
        ]
        return [*self.probes, self.whole, *self._of_its_order(extra)]

    @cached_property
    def drawn(self) -> list[Case]:
        """Many more plain ones, drawn at random, for a fault that shows only now and then."""
        random, cases = Random(self.variant), []
        for i in range(1, 1 + (_DRAWN_TABLES if self.is_pca else _DRAWN)):
            n = self.order or (3 + i % 6 if self.is_pca else 2 + i % 4)
            sizes = accumulate([12, *(random.uniform(0.4, 0.6) for _ in range(n - 1))], mul)
            if self.is_pca:
                rows = _table(20, list(map(math.sqrt, sizes)), 100 * self.variant + i).rows
            else:
                values = [random.choice([-x, x]) for x in sizes]
                rows = with_spectrum(values, random.randrange(10**6))
            cases.append(Case(f"random {i}, {n} columns", rows))
        return cases

    @cached_property
    def larger(self) -> list[Case]:
        """Plain but for their size, which brings the moduli closer."""
        if self.is_pca:
            p = self.order or 3
            tables = [
                _table(60, [16 * 0.7**j for j in range(8)], self.variant),
                Case("uncorrelated columns", _box([1, 3, 7, 15, 31, 63][:p])),
                Case("equal variances", _box([63, 31, 15, 7, 3, 3][-p:])),
            ]
            return self._of_its_order(tables)
        cases = [
            self._full("full", n, [1, -1, 1], 0.9 if n > 12 else 0.7) for n in [*range(6, 13), 20]
        ]
        return self._of_its_order([*cases, _LONG_CHAIN])

    @cached_property
    def special(self) -> list[Case]:
        """Each adds one difficulty."""
        if self.is_pca:
            return self._of_its_order([_OPPOSED])
        chosen = [*_SPECIAL, *_RARER, ORDER_ONE, *_diagonals(self.order or 0)]
        return self._of_its_order(list(map(_backwards, chosen)) if self.variant else chosen)

    def _of_its_order(self, cases: list[Case]) -> list[Case]:
        return [case for case in cases if self.order in (None, len(case.rows[0]))]

    @property
    def marked(self) -> list[Case]:
        """The fixed set that a score comes from."""
        full = replace(self, order=None)
        unscored = [*_RARER, _LONG_CHAIN, _OPPOSED]
        harder = [case for case in full.special + full.larger if case not in unscored]
        return full.plain + harder + (GENERAL if self.general and not self.is_pca else [])


def _diagonals(n: int) -> list[Case]:
    """Few special cases have any one order. These find a start that lacks one of the axes."""
    values = [12 / 2**i for i in range(n)]
    return [
        Case(
            f"diagonal, with the largest in place {k + 1}",
            [[values[i - k] * (i == j) for j in range(n)] for i in range(n)],
        )
        for k in range(n)
    ]


def _backwards(case: Case) -> Case:
    """The same difficulty, with its zeros and ties in other places."""
    return case._replace(rows=[row[::-1] for row in reversed(case.rows)])


def _similar(name: str, block: Rows) -> Case:
    basis = with_spectrum([1 + i for i in range(len(block))], seed=3)
    return Case(name, matmul(matmul(basis, turned(block)), inverse(basis).tolist()))


GENERAL = [
    _similar("not symmetric, order 3", [[9, 2, 1], [0, -5, 3], [0, 0, 2]]),
    *_named("not-normal"),
    _similar("a complex pair, order 4", [[9, 1, 0, 2], [0, 2, 4, 1], [0, -4, 2, 0], [0, 0, 0, 1]]),
]
GENERAL_SPECIAL = _named("rotation", "twin-blocks", "endless", "equal-moduli")


def hardest(general: bool) -> list[Case]:
    """What the level "lapack" adds."""
    examples = gallery.lapack() + gallery.examples(symmetric=True)
    if general:
        examples += gallery.lapack(symmetric=False) + gallery.examples(symmetric=False)
    known = {case.name for case in _SPECIAL + GENERAL + GENERAL_SPECIAL}
    cases = {x.name: Case(x.name, floats(x.tolist())) for x in examples if x.name not in known}
    return list(cases.values())


def times(factor: float, case: Case) -> Case:
    """The case with every entry multiplied."""
    return Case(f"{factor:g} times {case.name}", [scaled(factor, row) for row in case.rows])


def banded(case: Case) -> Case:
    """A tridiagonal matrix with the same eigenvalues."""
    if not any(x for i, row in enumerate(case.rows[2:], 1) for x in row[:i]):
        return case
    (t, _), _ = drain(reduction_steps(floats(case.rows)), len(case.rows))
    return case._replace(name=f"{case.name}, made tridiagonal", rows=t.dense())


def _box(sides: Row) -> Rows:
    """Its corners: a table whose columns are exactly uncorrelated."""
    return floats([list(corner) for corner in product(*([0, side] for side in sides))])


def _table(n: int, spreads: list[float], variant: int = 0) -> Case:
    """Its principal deviations are near `spreads`, and no column is centred."""
    random, p = Random(n + 100 * variant), len(spreads)
    noise = qr(center([[random.gauss() for _ in spreads] for _ in range(max(n, p + 1))]))[
        0
    ].tolist()[:n]
    rows = matmul(noise, with_spectrum(scaled(n**0.5, spreads), p + variant))
    return Case(
        f"{n} rows, {p} columns", [[x + 3 * j + 4 for j, x in enumerate(row)] for row in rows]
    )


PCA_SMALL = Case("whole numbers", floats([[1, 2, 3], [2, 1, 0], [9, 5, 1], [16, 3, 4], [6, 9, 2]]))
PCA_FAR = Case("whole numbers plus 1e9", [[x + 1e9 for x in row] for row in PCA_SMALL.rows])
PCA_HARDEST = [
    Case("a redundant column", [[*row, row[0] + row[1]] for row in _table(30, [8, 4, 2, 1]).rows]),
    Case(
        "unequal units",
        [[x * 100**j for j, x in enumerate(row)] for row in _table(30, [8, 4, 2, 1]).rows],
    ),
    _table(4, [6, 5, 4, 3, 2, 1]),
]
