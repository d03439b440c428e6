"""Code that has its order written in is graded at that order, and never fails for another."""

import pytest
from solver_texts import POWER

TYPED_START = """
def power(a):
    x = [1, 1, 1, 1]
    for _ in range(200):
        y = [sum(row[j] * x[j] for j in range(len(a))) for row in a]
        x = [t / max(y, key=abs) for t in y]
    return x
"""
ONE_OF_TWO = """
def vector(a):
    half, b = (a[0][0] - a[1][1]) / 2, a[0][1]
    root = (half * half + b * b) ** 0.5
    return [half + root, b] if half > 0 else [b, root - half] if root else [1.0, 0.0]
"""


def with_order(n):
    return POWER.replace("rand(len(a))", f"rand({n})")


@pytest.mark.parametrize(("text", "order"), [(with_order(8), 8), (ONE_OF_TWO, 2)])
def test_it_passes_at_its_order(text, order, graded):
    result = graded(text)
    assert result.ok
    assert f"at order {order} alone" in str(result)


def test_a_start_of_four_ones_also_serves_smaller_matrices(graded):
    result = graded(TYPED_START)
    assert result.mistakes[0].kind == "bad-start"
    assert "indefinite, order 5" not in [case.name for case in result.cases]


def test_an_order_that_is_too_large_to_grade(graded):
    result = graded(with_order(128))
    assert (result.verdict, "order 128" in result.interface) == ("not-run", True)


def test_a_typed_start_that_lacks_an_axis(graded):
    text = POWER.replace("np.random.rand(len(a)) - 0.5", "np.array([1, 0.3, 0.5, 0])")
    result = graded(text.replace("return value, x", "return value"))
    assert "diagonal, with the largest in place 4" in [x.name for x in result.cases if not x.ok]
    assert result.mistakes[0].kind == "bad-start"


def test_a_large_order_that_is_slow_to_run_is_still_named(graded):
    text = """
import numpy as np

def solve(a):
    for _ in range(0 if len(a) < 9 else 10**9): pass
    return [a[i][i] for i in range(256)]
"""
    result = graded(text, timeout=0.5)
    assert (result.verdict, "order 256" in result.interface) == ("not-run", True)
