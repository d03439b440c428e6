"""A cause that shows inside the solver is named, though other mistakes rule out a repair."""

import pytest
from solver_texts import JACOBI, PCA, POWER

import eigenlab as el

NO_VECTORS = JACOBI.replace("in a + v:", "in a:")


@pytest.fixture
def first_mistake(saved):
    def mistake(text, **options):
        return el.grade(saved(text, "mine.py"), repair=False, **options).mistakes[0]

    return mistake


def test_a_rotation_that_turns_the_wrong_way(first_mistake):
    mistake = first_mistake(NO_VECTORS.replace("(2 * a[p][q]", "(-2 * a[p][q]"))
    assert (mistake.kind, "mine.py, line 13" in mistake.evidence) == ("wrong-rotation", True)


def test_a_right_rotation_is_not_blamed(first_mistake):
    assert first_mistake(NO_VECTORS).kind == "vectors-not-accumulated"
    assert (
        first_mistake(JACOBI.replace("[a[i][i] for", "[a[i][i] + 1 for")).kind != "wrong-rotation"
    )


def test_a_search_that_overlooks_negative_entries(first_mistake):
    assert first_mistake(NO_VECTORS.replace("abs(a[p][q])", "a[p][q]")).kind == "signed-test"


def test_a_loop_whose_test_is_the_wrong_way_round(first_mistake):
    mistake = first_mistake(POWER.replace("last) < tol", "last) > tol"))
    assert (mistake.kind, "line 6" in mistake.evidence) == ("wrong-stop", True)


def test_a_pair_that_is_taken_out_by_an_inner_product(first_mistake):
    text = (
        POWER
        + """
def solve_all(a):
    pairs = []
    for _ in a:
        pairs.append(power(a))
        a = a - pairs[-1][0] * (pairs[-1][1] @ pairs[-1][1])
    return pairs
"""
    )
    assert first_mistake(text).kind == "wrong-deflation"


def test_means_that_matter_to_a_pca_that_also_ascends(first_mistake):
    text = PCA.replace("x.mean(axis=0)", "x.mean()").replace("np.cov(x.T)", "x.T @ x")
    assert first_mistake(text.replace("[::-1]", ""), pca=True).kind == "not-centred"


def test_a_solver_for_three_diagonals_alone(first_mistake):
    text = "import numpy as np\ndef f(a):\n    return np.linalg.eigh(np.triu(np.tril(a, 1), -1))"
    assert first_mistake(text).kind == "tridiagonal-only"


@pytest.mark.parametrize(
    ("right", "wrong", "kind"),
    [
        ("np.cov(x.T)", "np.cov(x.T) + np.diag(x.var(axis=0))", "wrong-covariance"),
        ("v[:, order]", "v[order].T", "transposed"),
        ("v[:, order]", "v[::-1, order]", "rows-sorted"),
    ],
)
def test_the_stage_at_which_scores_go_wrong(right, wrong, kind, first_mistake):
    text = PCA.replace("w[order], v[:, order], ", "").replace(right, wrong)
    assert first_mistake(text, pca=True).kind == kind


def test_variances_with_a_divisor_that_is_written_in(first_mistake):
    mistake = first_mistake(PCA.replace("np.cov(x.T)", "x.T @ x / 320"), pca=True)
    assert mistake.kind == "wrong-divisor"


def test_the_value_of_the_inverse(first_mistake):
    text = POWER.replace("    x, value", "    a = np.linalg.inv(a)\n    x, value")
    assert first_mistake(text.replace("power", "inverse")).kind == "not-inverted"


def test_values_that_are_read_off_r(first_mistake):
    text = """import numpy as np
def solve(a):
    for _ in range(300):
        q, r = np.linalg.qr(a)
        a = r @ q
    return np.diag(r)"""
    assert first_mistake(text).kind == "sign-lost"


def test_a_value_that_is_rounded(first_mistake):
    assert first_mistake(POWER.replace("n value,", "n round(value, 1),")).kind == "rounded"


def test_estimates_that_agree_by_chance(first_mistake):
    text = POWER.replace("np.linalg.norm(y)", "max(y, key=abs)").replace(
        "return value, x", "return x"
    )
    text = text.replace("x @ a @ x", "max(abs(y))").replace(
        "np.random.rand(len(a)) - 0.5", "np.random.randn(len(a))"
    )
    assert first_mistake(text).kind == "wrong-stop"


NUMPY = "import numpy as np\n"
MISTAKES = {
    "one-entry": POWER.replace("x @ a @ x", "(a @ x)[0] / x[0]"),
    "repeats-lost": NUMPY + "def f(a):\n return sorted({*np.linalg.eigvalsh(a).round(9)})",
    "multiple-root": NUMPY + "def f(a):\n return np.roots(np.poly(a))",
    "ignores-input": NUMPY + "A = np.diag([5, 3, 2])\ndef f(a):\n return np.linalg.eigh(A)",
    "stale-value": POWER.replace("y = a @ x", "y = a @ start").replace(
        "    for _", "    start = x\n    for _"
    ),
    "negative-root": """def f(m):
    (a, b), (c, d) = m
    root = __import__("math").sqrt((a + d) ** 2 - 4 * (a * d - b * c))
    return (a + d + root) / 2, (a + d - root) / 2""",
    "wrong-value": POWER.replace("return value,", "return value / 4,"),
    "not-similar": NUMPY
    + """def f(a):
    for _ in range(50):
        q, r = np.linalg.qr(a)
        a = r @ q @ q
    return np.diag(a)""",
    "rounded": NUMPY + "def f(a):\n return np.linalg.eigvalsh(a).round()",
    "shift-stall": NUMPY
    + """def f(a):
    for _ in range(len(a) + 4):
        shift = (a[-1, -1] + a[-1, -2] / 9) * np.eye(len(a))
        q, r = np.linalg.qr(a - shift)
        a = r @ q + shift
    return np.diag(a)""",
}


@pytest.mark.parametrize("kind", MISTAKES)
def test_the_kind_is_named_first(kind, first_mistake):
    assert first_mistake(MISTAKES[kind]).kind == kind


def test_scores_of_the_unscaled_table_on_the_axes_of_the_scaled_one(first_mistake):
    text = PCA.replace("np.cov", "np.corrcoef").replace("w[order], v[:, order], ", "")
    assert first_mistake(text, pca=True).kind == "wrong-projection"


def test_singular_values_beside_their_shares(first_mistake):
    text = PCA.replace("return w[order]", "s = w[order] ** 0.5\n    return s / sum(w**0.5), 7 * s")
    assert first_mistake(text, pca=True).kind == "deviations-for-variances"


def test_a_hang_is_listed_behind_its_cause(graded):
    text = POWER.replace("np.random.rand(len(a)) - 0.5", "np.ones(len(a))")
    result = graded(text.replace("for _ in range(max_iter)", "while True"), timeout=0.5)
    kinds = [mistake.kind for mistake in result.mistakes]
    assert kinds[0] == "bad-start"
    assert "hang" in kinds


def test_eig_unpacked_backwards(first_mistake):
    text = """
import numpy as np

def pca(x):
    x = x - x.mean(axis=0)
    vectors, values = np.linalg.eig(np.cov(x.T))
    return x @ vectors[np.argsort(values)[::-1]][:2].T
"""
    mistake = first_mistake(text, pca=True)
    assert (mistake.kind, "line 6" in mistake.evidence) == ("unpacked-backwards", True)


def test_a_wrong_pca_is_graded_in_the_layout_that_gives_it_the_covariance(graded):
    text = """
import numpy as np

def pca(x, k):
    w, v = np.linalg.eigh(np.cov(x))
    return v[::-1][:k]
"""
    result = graded(text, pca=True)
    assert "a row for each variable" in result.interface
    assert result.mistakes[0].kind == "transposed"


def test_names_that_are_swapped_throughout_are_not_unpacked_backwards(first_mistake):
    text = """
import numpy as np

def pca(x):
    vectors, values = np.linalg.eigh(np.cov(x.T))
    return (x - x.mean(axis=0)) @ values[:, np.argsort(vectors)[:2]]
"""
    assert first_mistake(text, pca=True).kind == "not-leading"
