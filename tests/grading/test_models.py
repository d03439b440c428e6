"""A PCA as a class: what shows only in its methods, or when it is asked for something else."""

import pytest

MODEL = """
import numpy as np

class PCA:
    def __init__(self, n_components):
        self.k = n_components

    def fit(self, x):
        self.mean = x.mean(axis=0)
        w, v = np.linalg.eigh(np.cov(x.T))
        self.total, self.variances = sum(w), w[::-1][: self.k]
        self.axes = v[:, ::-1][:, : self.k]

    def transform(self, x):
        return (x - self.mean) @ self.axes

    def explained_variance_ratio(self):
        return self.variances / self.total
"""
SLIPS = {
    "mean-not-kept": ("(x - self.mean)", "(x - x.mean(axis=0))"),
    "wrong-total": ("/ self.total", "/ sum(self.variances)"),
    "wrong-shape": ("[:, : self.k]", "[:, :1]"),
}


def test_the_right_one_passes_with_no_weakness(graded):
    result = graded(MODEL, pca=True)
    assert (result.verdict, result.mistakes) == ("passed", ())


@pytest.mark.parametrize("kind", SLIPS)
def test_a_slip_that_spares_the_scores_of_the_fitted_table(kind, graded):
    result = graded(MODEL.replace(*SLIPS[kind]), pca=True)
    assert (result.verdict, result.mistakes[0].kind) == ("failed", kind)


def test_the_stored_means_are_the_repair(graded):
    result = graded(MODEL.replace(*SLIPS["mean-not-kept"]), pca=True, repair=True)
    assert result.repair.after.strip() == "return (x - self.mean) @ self.axes"


def test_scores_of_the_uncentred_table_are_a_weakness(graded):
    result = graded(MODEL.replace("(x - self.mean)", "x"), pca=True)
    assert (result.verdict, result.weaknesses) == ("passed", ("uncentred-scores",))


@pytest.mark.parametrize(
    "method",
    [
        "transform(self):\n        x = self.x",
        "transform(self, x, k):\n        self.axes = self.axes[:, :k]",
    ],
)
def test_a_projection_may_take_no_table_or_a_count_of_its_own(method, graded):
    text = MODEL.replace("transform(self, x):", method)
    assert graded(text.replace("self.mean =", "self.x, self.mean = x,"), pca=True).ok


def test_a_method_that_fits_and_projects_at_once_needs_no_stored_means(graded):
    text = MODEL.replace("(self, x):\n        return", "(self, x):\n        self.fit(x); return")
    assert graded(text, "PCA.transform", pca=True).ok


def test_one_that_cuts_off_a_column_of_labels_is_not_run(graded):
    result = graded(MODEL.replace("np.cov(x.T)", "np.cov(x[:, :-1].T)"), "PCA.fit", pca=True)
    assert (result.verdict, "labels" in result.interface) == ("not-run", True)


def test_a_default_count_that_our_tables_are_too_narrow_for_is_replaced(graded):
    text = MODEL.replace("n_components):", "n_components=3):")
    assert graded(text.replace("self.mean =", "assert self.k < len(x.T); self.mean ="), pca=True).ok


@pytest.mark.parametrize(
    ("docstring", "verdict"),
    [
        ("Each row of x is a data point.", "failed"),
        ("x has the shape (n_samples, n_features).", "failed"),
        ("Each row is a variable and each column an observation.", "passed"),
        ("", "passed"),
    ],
)
def test_it_is_held_to_the_layout_that_its_docstring_gives(docstring, verdict, graded):
    text = f"import numpy as np\ndef pca(x):\n    {docstring!r}\n"
    text += "    return np.linalg.eigvalsh(np.cov(x))[::-1]"
    assert graded(text, pca=True).verdict == verdict


def test_it_may_store_what_eigh_gave_beside_what_it_keeps_though_variances_tie(graded):
    text = MODEL.replace("self.total, ", "self.eigenvalues, self.eigenvectors = w, v; self.total, ")
    result = graded(text, pca=True)
    assert (result.verdict, "variances in eigenvalues" in result.interface) == ("passed", True)
