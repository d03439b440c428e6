import mpmath
import numpy as np
import pytest
import sklearn.decomposition
from mpmath import mp
from numpy.linalg import eig, eigh
from solver_texts import POWER

import eigenlab as el


def kinds(result):
    return [mistake.kind for mistake in result.mistakes]


def dominant(a):
    w, v = eigh(a)
    return w[abs(w).argmax()], v[:, abs(w).argmax()]


def top_two(a):
    w, v = eigh(a)
    top = np.argsort(-abs(w))[:2]
    return w[top], v[:, top]


CONVENTIONS = {
    "(values, vectors as columns)": eigh,
    "(vectors as columns, values)": lambda a: eigh(a)[::-1],
    "(values, vectors as rows)": lambda a: (eigh(a)[0].tolist(), eigh(a)[1].T.tolist()),
    "(a matrix with the values on its diagonal, vectors": lambda a: (
        np.diag(eigh(a)[0]),
        eigh(a)[1],
    ),
    "(values, an unchecked part)": lambda a: (eigh(a)[0], [1.0, 0.1, 0.01, 0.001]),
    "values in w, vectors as columns in v": lambda a: {
        "steps": 3,
        "w": eigh(a)[0],
        "v": eigh(a)[1],
    },
    "returns values, for every": np.linalg.eigvalsh,
    "a list of pairs": lambda a: list(zip(eigh(a)[0], eigh(a)[1].T)),
    "(value, vector), for the dominant": dominant,
    "(vector, value), for the dominant": lambda a: dominant(a)[::-1],
    "returns vector, for the dominant": lambda a: dominant(a)[1].reshape(-1, 1),
    "returns value, for the dominant": lambda a: dominant(a)[0],
    "for the 2 dominant": top_two,
    "for the smallest": lambda a: (eigh(a)[0][0], eigh(a)[1][:, 0]),
}


@pytest.mark.parametrize("found", CONVENTIONS)
def test_numpy_in_any_convention_passes_and_is_described(found):
    result = el.grade(CONVENTIONS[found])
    assert (result.ok, result.mistakes) == (True, ())
    assert found in result.interface


@pytest.mark.parametrize("method", ["qr", "jacobi"])
def test_our_own_solvers_pass_the_lapack_level(method):
    result = el.grade(lambda a: el.eigen(a, method), level="lapack", general=method == "qr")
    assert (result.ok, result.mistakes) == (True, ())


def test_eigh_passes_the_lapack_level_and_single_precision_does_not():
    assert el.grade(eigh, level="lapack").ok
    assert el.grade(lambda a: eigh(np.float32(a)), digits=5).ok
    assert not el.grade(lambda a: eigh(np.float32(a)), digits=8).ok
    assert not el.grade(lambda a: (eigh(a)[0] * (1 + 1e-12), eigh(a)[1]), level="lapack").ok


def test_eig_is_faulted_for_dependent_vectors_alone():
    result = el.grade(lambda a: (eig(a)[0] + 1e-18j * np.abs(a).max(), eig(a)[1]), general=True)
    assert set(kinds(result)) <= {"duplicate-vectors"}
    assert all(case.ok for case in result.cases if "order" in case.name)


def test_a_solver_that_claims_the_dominant_pair_is_held_to_it():
    def dominant_pair(a):
        return eigh(a)[0][-1], eigh(a)[1][:, -1]

    assert not el.grade(dominant_pair).ok


def test_arguments_are_guessed_or_given():
    def power(a, x0, iterations, shift=0):
        x = x0
        for _ in range(iterations):
            x = a @ x / np.linalg.norm(a @ x)
        return x @ a @ x, x

    assert el.grade(power).ok
    assert kinds(el.grade(power, args={"iterations": 3}))[0] == "stopped-early"
    assert kinds(el.grade(power, args={"x0": "ones"}))[0] == "bad-start"
    with pytest.raises(el.InputError, match='no parameter "steps"'):
        el.grade(power, args={"steps": 5})


def test_an_iterate_that_is_never_normalised_overflows():
    def power(a):
        x = np.linalg.matrix_power(a, 400) @ np.arange(1.0, len(a) + 1)
        return x @ a @ x / (x @ x), x

    result = el.grade(power)
    assert (result.ok, kinds(result)[0]) == (False, "overflow")


def test_a_zero_eigenvalue_is_held_to_the_digits_of_the_norm():
    assert el.grade(lambda a: np.linalg.eigvalsh(a) + 1e-11 * np.abs(a).max()).ok


def pca_of(x, k, centre=lambda x: x.mean(axis=0)):
    _, s, vt = np.linalg.svd(x - centre(x), full_matrices=False)
    return (x - centre(x)) @ vt[:k].T, vt[:k], s[:k] ** 2 / (len(x) - 1), x.mean(axis=0)


@pytest.mark.parametrize(
    "function",
    [
        pca_of,
        lambda x: pca_of(x, 2),
        lambda x: pca_of(x, 2)[0],
        lambda x: (found := eig(np.cov(x.T)))[1][:, np.argsort(-found[0])[:2]],
        lambda x: pca_of(x / x.std(axis=0), 2)[:2],
        lambda x: [part[..., ::-1] for part in eigh(np.corrcoef(x.T))],
        lambda x: sklearn.decomposition.PCA(svd_solver="full").fit(x).explained_variance_,
    ],
)
def test_a_pca_in_any_convention_passes(function):
    result = el.grade(function, pca=True, timeout=30)
    assert (result.ok, result.mistakes) == (True, ())


def test_a_pca_that_subtracts_the_wrong_mean_or_keeps_the_wrong_components():
    assert kinds(el.grade(lambda x: pca_of(x, 3, np.mean), pca=True)) == ["not-centred"]
    smallest = el.grade(lambda x: [part[..., :2] for part in eigh(np.cov(x.T))], pca=True)
    assert "not those of largest variance" in smallest.mistakes[0].evidence


@pytest.mark.parametrize(
    "solver",
    [
        lambda a: (0 * eigh(a)[0], eigh(a)[1]),
        lambda a: ([0] * len(a), eigh(a)[1].T),
        lambda a: (eigh(a)[1], np.diag(eigh(a)[0] ** 2)),
        lambda a: (dominant(a)[0] ** 2, dominant(a)[1]),
        lambda a: (dominant(a)[1], 1 / dominant(a)[0]),
    ],
)
def test_wrong_values_are_never_passed_over_for_right_vectors(solver):
    assert not el.grade(solver).ok


@pytest.mark.parametrize("other", [17, 1e-13])
def test_a_count_or_a_residual_is_not_taken_for_the_value(other):
    assert el.grade(lambda a: (dominant(a)[1], other)).ok


def test_a_negative_value_that_keeps_it_from_converging():
    def power(a):
        if dominant(a)[0] < 0:
            raise ArithmeticError("did not converge")
        return dominant(a)

    assert kinds(el.grade(power))[0] == "sign-flip"


def test_right_values_are_not_blamed_on_a_rotation():
    assert kinds(el.grade(lambda a: (eigh(a)[0], np.ones(np.shape(a))))) == ["unexplained"]


@pytest.mark.parametrize("spoilt", range(3))
def test_no_wrong_part_of_a_pca_is_passed_over(spoilt):
    def pca(x):
        parts = list(pca_of(x, 2))
        parts[spoilt] = parts[spoilt] + 0.3 * np.cos(7 * parts[spoilt])
        return parts

    assert not el.grade(pca, pca=True).ok


def test_other_things_that_a_pca_returns_are_left_alone():
    def pca(x):
        centred = x - x.mean(axis=0)
        u, s, vt = np.linalg.svd(centred, full_matrices=False)
        return centred, np.cov(x.T), u, s**2 / (len(x) - 1), vt, s**2 / (s**2).sum()

    assert el.grade(pca, pca=True).ok


def test_a_count_is_tried_below_the_order():
    def unsorted_pca(x, k):
        w, v = eig(np.cov(x.T))
        return w[:k], v[:, :k]

    def dominant_pairs(a, k):
        return eigh(a)[0][:k], eigh(a)[1][:, :k]

    assert not el.grade(unsorted_pca, pca=True).ok
    assert not el.grade(dominant_pairs).ok


def test_a_rounded_value_is_not_taken_for_a_count():
    assert not el.grade(lambda a: (round(dominant(a)[0]), dominant(a)[1])).ok


@pytest.mark.parametrize(
    "solver",
    [
        lambda a: mpmath.eigsy(mpmath.matrix(a)),
        lambda a: mp.eigsy(mp.matrix(a)),
        lambda n, a: eigh(np.reshape(a, (n, n))),
    ],
)
def test_other_ways_to_write_a_right_solver(solver):
    assert el.grade(solver, timeout=30).ok


def test_a_method_and_a_fitted_model(saved):
    source = (
        "import eigenlab\nclass S:\n    def fit(self, x):\n        return eigenlab.PCA().fit(x)"
    )
    assert el.grade(f"{saved(source, 'mine.py')}:S.fit", pca=True).ok


def test_a_forgotten_divisor_is_not_called_by_another_name():
    def pca(x):
        centred = x - x.mean(axis=0)
        return [part[..., ::-1] for part in eigh(centred.T @ centred)]

    result = el.grade(pca, pca=True)
    assert (result.ok, "sums of squares" in result.interface) == (True, True)
    assert not el.grade(pca, pca=True, require=["values"]).ok
    pca.__doc__ = "The variances and the axes."
    [mistake] = el.grade(pca, pca=True).mistakes
    assert (mistake.kind, "sums of squares." in mistake.evidence) == ("wrong-divisor", True)


def test_a_history_of_k_estimates_is_not_k_eigenvalues():
    def power(a, k):
        x, history = np.random.rand(len(a)), []
        for _ in range(k):
            x = a @ x / (np.linalg.norm(a @ x) or 1)
            history.append(x @ a @ x)
        return history

    assert el.grade(power).ok


def test_a_method_whose_matrix_is_optional_in_the_constructor():
    class Grid:
        def __init__(self, mat=None):
            self.mat = mat

        def solve(self, precision):
            return eigh(self.mat)

    assert el.grade(Grid).ok


def test_inverse_iteration_may_have_a_small_shift_in_its_code():
    def inverse(a):
        w, v = eigh(a)
        nearest = abs(w - 0.1).argmin()
        return w[nearest], v[:, nearest]

    assert el.grade(inverse).ok


def test_the_later_components_of_a_pca_are_checked():
    def pca(x, k):
        v = np.linalg.svd(x - x.mean(axis=0))[2]
        v[2:] = np.roll(v[2:], 1, axis=1)
        return v[:k]

    assert el.grade(pca, pca=True, repair=False).verdict == "failed"


def test_pairs_as_a_list_of_records():
    def solve(a):
        w, v = eigh(a)
        return {"pairs": [{"value": x, "vector": y} for x, y in zip(w, v.T)]}

    assert el.grade(solve).ok


def test_a_structure_of_its_own_is_not_run():
    def solve(a):
        n = len(a)
        dense = np.zeros((n, n))
        for i in range(n):
            for entry in a[i]:
                dense[i, entry["column"]] = entry["value"]
        return eigh(dense)

    assert el.grade(solve).verdict == "not-run"


def test_a_helper_is_not_graded_for_a_broken_method():
    class Solver:
        def solve(self, a):
            return np.Inf

        def iterate(self, a):
            return np.diag(a)

    assert kinds(el.grade(Solver, repair=False))[0] == "raises"


def test_a_pca_that_is_written_for_four_columns():
    def pca(x):
        z = x - x.mean(axis=0).reshape(1, 4)
        return np.linalg.svd(z)[2]

    result = el.grade(pca, pca=True)
    assert (result.verdict, kinds(result)) == ("passed", ["fixed-order"])


def test_a_pca_that_is_right_on_frames_alone_says_so(saved):
    text = "import numpy, pandas\ndef pca(df):\n    return numpy.linalg.svd(df - df.mean())[2]"
    unasked = el.grade(saved(text.replace("df", "x"), "mine.py"), pca=True)
    assert kinds(unasked) == ["not-centred"]
    result = el.grade(saved(text, "mine.py"), pca=True)
    assert "DataFrame" in result.interface
    assert "on a NumPy array it runs too, and its answer is wrong" in result.interface


def test_vast_numbers_are_a_failure_and_no_crash():
    assert el.grade(lambda a: (np.diag(a), 1e200 * a), repair=False).verdict == "failed"


def test_a_hang_on_an_argument_that_was_guessed_blindly_is_not_run():
    def vector_for(a, ell):
        while abs(np.linalg.eigvalsh(a) - ell).min() > 1e-12:
            pass
        return eigh(a)[1]

    result = el.grade(vector_for, timeout=0.2, repair=False)
    assert (result.verdict, "--arg ell=" in result.interface) == ("not-run", True)


def test_deleting_the_line_that_wants_another_argument_is_no_repair(saved):
    text = "import numpy\ndef f(a, x0):\n    x0 = x0.toarray()\n    return numpy.linalg.eigh(a)"
    assert el.grade(saved(text, "mine.py")).verdict == "not-run"


@pytest.mark.parametrize(
    "record",
    [lambda i, w, v: (w, v), lambda i, w, v: (i, w, v), lambda i, w, v: {"w": w, "v": v}],
)
def test_a_right_first_pair_does_not_hide_the_later_ones(record):
    def solve(a, error):
        w, v = eigh(a)
        order = np.argsort(-abs(w))
        return [record(i, w[j] + error * i, v[:, j] + error * i) for i, j in enumerate(order)]

    assert "every eigenvalue" in el.grade(solve, args={"error": 0}).interface
    assert el.grade(solve, args={"error": 1}, repair=False).verdict == "failed"


def test_pairs_that_hold_the_rows_of_the_vectors_are_wrong():
    result = el.grade(lambda a: list(zip(*eigh(a))), repair=False)
    assert (result.verdict, kinds(result)[0]) == ("failed", "transposed")


def test_a_method_that_only_sets_a_flag_is_not_graded():
    class Solver:
        def __init__(self, a):
            self.a = a

        def log(self, v):
            self.flag = v

        def solve(self):
            return self.a.own_method()

    assert el.grade(Solver).verdict == "not-run"


def test_the_share_that_a_pca_keeps_is_checked_as_that():
    def pca(x, slip):
        w = eigh(np.cov(x.T))[0][::-1]
        kept = w[1:3] if slip and len(x) < 25 else w[:2]
        return pca_of(x, 2)[0], round(kept.sum() / w.sum(), 4)

    assert el.grade(pca, pca=True, args={"slip": False}).ok
    assert el.grade(pca, pca=True, args={"slip": True}, repair=False).verdict == "failed"


def test_a_pca_that_keeps_two_whatever_it_is_asked_for():
    assert kinds(el.grade(lambda x, k: pca_of(x, 2), pca=True, repair=False)) == ["wrong-shape"]


def test_a_pca_by_power_iteration_from_a_vector_of_ones():
    def pca(x):
        s, v = np.cov(x.T), np.ones(x.shape[1])
        for _ in range(18):
            v = s @ v
            v /= np.linalg.norm(v)
        return v

    result = el.grade(pca, pca=True, repair=False)
    assert "two columns that move against each other" in [x.name for x in result.cases if not x.ok]


@pytest.mark.parametrize("call", ["np.random.rand((len(a), 1))", "np.linalg.eigh(a, top=k)"])
def test_a_library_that_it_calls_wrongly_is_its_own_fault(call, graded):
    parameters = "a, k" if "=k" in call else "a"
    result = graded(f"import numpy as np\ndef solve({parameters}):\n    return {call}")
    assert (result.verdict, result.mistakes[0].kind) == ("failed", "raises")


def test_a_status_of_zero_beside_what_it_prints_is_no_eigenvalue(graded):
    result = graded("import numpy as np\ndef solve(a):\n    print(np.linalg.eigh(a))\n    return 0")
    assert (result.verdict, "only prints" in result.interface) == ("not-run", True)


def test_an_annotation_says_which_form_comes_first(graded):
    text = "import numpy as np\ndef solve(a: np.matrix):\n"
    text += "    return np.array(np.linalg.eigvalsh(a) + 0 * a.diagonal())[0]"
    assert "NumPy matrix. It returns values, for every" in graded(text).interface


def test_what_is_printed_is_never_formatted_unless_it_is_kept(graded):
    text = """
import io, numpy as np

class Slow:
    def __str__(self):
        while True: pass

def solve(a):
    print(Slow())
    print(*np.linalg.eigvalsh(a), file=(kept := io.StringIO()))
    return [float(x) for x in kept.getvalue().split()]
"""
    assert graded(text, "solve").ok


def test_a_default_start_of_one_length_is_replaced(graded):
    text = POWER.replace("(a, ", "(a, start=np.ones(12), ")
    result = graded(text.replace("np.random.rand(len(a)) - 0.5", "start"))
    assert (result.verdict, "start=random" in result.interface) == ("passed", True)


@pytest.mark.parametrize("name", ["eigval_approx", "initial_shift", "lambda_guess"])
def test_a_guess_at_the_value_is_no_start_vector(name, graded):
    text = f"import numpy as np\ndef solve(a, {name}):\n    w = np.linalg.eigvalsh(a)\n"
    assert f"{name}=0.0" in graded(f"{text}    return w[np.argmin(abs(w - {name}))]").interface


def test_a_vast_default_count_of_steps_is_lowered_and_the_report_says_so(graded):
    text = POWER.replace("max_iter=100", "max_iter=10**9").replace("last) < tol", "last) < 0")
    result = graded(text)
    assert (result.verdict, "max_iter=1000." in result.interface) == ("passed", True)
    assert "max_iter" not in graded(POWER.replace("max_iter=100", "max_iter=10**9")).interface
