"""Faults that no fixed case shows: they need one that is made for the solver."""

import numpy as np
import pytest
from solver_texts import JACOBI, POWER

import eigenlab as el

SHIFTED = """
import numpy as np

def solve(a, shift):
    x = np.random.randn(len(a))
    for _ in range(150):
        y = np.linalg.solve(a - shift * np.eye(len(a)), x)
        mu, x = x @ y / (x @ x), y / np.linalg.norm(y)
    return 1 / mu + shift, x
"""


def test_a_shift_must_be_undone(graded):
    assert graded(SHIFTED).ok
    forgot = graded(SHIFTED.replace("mu + shift", "mu"), repair=True)
    assert forgot.mistakes[0].kind == "wrong-shift"
    assert "1 / mu + shift" in forgot.repair.after
    assert graded(SHIFTED.replace("mu + shift", "mu - shift")).mistakes[0].kind == "wrong-shift"


def test_a_typed_start_meets_a_matrix_that_has_it_for_an_eigenvector(graded):
    typed = POWER.replace("np.random.rand(len(a)) - 0.5", "np.arange(len(a)) * 2.0 + 5")
    result = graded(typed)
    assert (result.verdict, result.mistakes[0].kind) == ("failed", "bad-start")
    assert "(5, 7, 9)" in result.mistakes[0].evidence


def test_a_seeded_random_start_is_no_typed_one(graded):
    assert graded(POWER.replace("np.random.rand(", "np.random.default_rng(1).random(")).ok


def test_an_iterate_that_is_never_normalised_overflows_on_close_values(graded):
    text = POWER.replace("y / np.linalg.norm(y)", "y").replace("x @ a @ x", "x @ a @ x / (x @ x)")
    result = graded(text.replace("tol=1e-6, max_iter=100", "tol=1e-9, max_iter=1000"))
    assert (result.verdict, result.mistakes[0].kind) == ("failed", "overflow")


@pytest.mark.parametrize("start", [[0.3, -0.8, 0.45], np.array([0.3, -0.8, 0.45])])
def test_an_argument_may_be_a_list_or_an_array(start):
    def solve(a, weights, shift=0.0):
        return np.linalg.eigvalsh(a) * len(weights) / 3

    assert el.grade(solve, args={"weights": start}).ok


def test_more_steps_do_not_excuse_a_start_that_only_rounding_leads_away_from(graded):
    text = POWER.replace("np.random.rand(len(a)) - 0.5", "np.array([3.0, 1.0])")
    text = text.replace("max_iter=100", "max_iter=20").replace("abs(value - last) < tol", "False")
    assert graded(text).mistakes[0].kind == "bad-start"


DEFLATING = """
import numpy as np

def solve(a):
    values = []
    while len(a) > 1:
        for _ in range(500):
            q, r = np.linalg.qr(a)
            a = r @ q
            if abs(a[-1, :-1]).max() < 1e-9:
                break
        values, a = [a[-1, -1], *values], a[:-1, :-1]
    return [a[0, 0], *values]
"""


def test_a_zero_beside_the_diagonal_is_not_yet_a_row_of_zeros(graded):
    assert graded(DEFLATING).ok
    result = graded(DEFLATING.replace("a[-1, :-1]).max()", "a[-1, -2])"))
    assert (result.verdict, result.mistakes[0].kind) == ("failed", "wrong-stop")


def test_truncation_does_not_hide_a_mistake_on_floats(graded):
    text = POWER.replace("np.random.rand(len(a)) - 0.5", "np.ones(len(a))")
    text = text.replace("    for _", "    a = a.copy(); a /= 1\n    for _")
    assert [x.kind for x in graded(text).mistakes[:2]] == ["integer-truncation", "bad-start"]


def test_a_large_case_whose_cure_is_cut_off_is_unreached_and_no_failure(graded):
    short = "    if n // 4 > 3:\n        while {}: pass\n        return a[0], v\n    for sweep"
    text = JACOBI.replace("1e-10", "1e-6")
    result = graded(text.replace("    for sweep", short.format("tol * 10**7 < 9")), timeout=1)
    assert (result.verdict, "full, order 20" in result.notes[0]) == ("passed", True)
    assert graded(text.replace("    for sweep", short.format("False"))).verdict == "failed"
