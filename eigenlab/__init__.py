"""Eigenvalues and PCA in plain Python: watch the solvers work, and check anyone's results.

The textbook algorithms, each at the top of its file:

    stats/mean.py           solvers/power.py        solvers/qr_basic.py
    stats/centring.py       solvers/deflation.py    pca/components.py
    stats/covariance.py     solvers/jacobi.py
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.7.0"

# Each name is imported on first use, so that a command loads only what it runs.
_HOMES = {
    "core.errors": ["ConvergenceError", "EigenlabError", "InputError", "MissingExtraError"],
    "core.systems": ["inverse", "solve"],
    "core.matrix": ["Matrix", "Vector"],
    "core.qr": ["qr"],
    "stats.moments": ["center", "correlation", "covariance", "mean", "standardize"],
    "stats.normal": ["multivariate_normal"],
    "symbolic.answer": ["exact"],
    "driver.algebra": ["det", "null_space"],
    "driver.decompositions": ["schur", "svd"],
    "driver.eigen": ["eigen"],
    "checks.certificate": ["certify"],
    "checks.eigenpairs": ["verify"],
    "checks.principal_components": ["verify_pca"],
    "checks.singular_triples": ["verify_svd"],
    "pca.model": ["PCA"],
    "grading.grader": ["grade"],
    "teaching.comparison": ["compare"],
    "teaching.explanation": ["explain"],
    "files.matrices": ["read_matrix"],
    "files.tables": ["read_table"],
}
_MODULES = ["checks", "datasets", "gallery", "plot", "testing"]

if TYPE_CHECKING:
    from eigenlab import (
        checks as checks,
        datasets as datasets,
        gallery as gallery,
        plot as plot,
        testing as testing,
    )
    from eigenlab.checks.certificate import certify as certify
    from eigenlab.checks.eigenpairs import verify as verify
    from eigenlab.checks.principal_components import verify_pca as verify_pca
    from eigenlab.checks.singular_triples import verify_svd as verify_svd
    from eigenlab.core.errors import (
        ConvergenceError as ConvergenceError,
        EigenlabError as EigenlabError,
        InputError as InputError,
        MissingExtraError as MissingExtraError,
    )
    from eigenlab.core.matrix import Matrix as Matrix, Vector as Vector
    from eigenlab.core.qr import qr as qr
    from eigenlab.core.systems import inverse as inverse, solve as solve
    from eigenlab.driver.algebra import det as det, null_space as null_space
    from eigenlab.driver.decompositions import schur as schur, svd as svd
    from eigenlab.driver.eigen import eigen as eigen
    from eigenlab.files.matrices import read_matrix as read_matrix
    from eigenlab.files.tables import read_table as read_table
    from eigenlab.grading.grader import grade as grade
    from eigenlab.pca.model import PCA as PCA
    from eigenlab.stats.moments import (
        center as center,
        correlation as correlation,
        covariance as covariance,
        mean as mean,
        standardize as standardize,
    )
    from eigenlab.stats.normal import multivariate_normal as multivariate_normal
    from eigenlab.symbolic.answer import exact as exact
    from eigenlab.teaching.comparison import compare as compare
    from eigenlab.teaching.explanation import explain as explain
else:
    __all__ = [name for names in _HOMES.values() for name in names]

    def __getattr__(name: str) -> object:
        if name in _MODULES:
            return import_module(f"eigenlab.{name}")
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"eigenlab.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'eigenlab' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted([*__all__, *_MODULES, "__version__"])
