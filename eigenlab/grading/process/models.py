"""A fitted model as an answer: what it stores, and what its methods give when asked."""

import inspect
import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from copy import deepcopy
from typing import Any, NamedTuple

from eigenlab.grading.process.parameters import is_a_matrix, matrix_among, parameters_of
from eigenlab.grading.process.protocol import MOVED, PROJECTED

_PROJECTS = re.compile("(?!.*(inv|back|recon|plot))(transform|proje[ck]|reduc|compress)", re.I)
_GETS = re.compile(
    r"(get_?)?(eig.*(val|vec)[a-z]*|components|principal_?comp\w*|explained_?variance\w*)",
    re.IGNORECASE,
)
_A_COUNT = re.compile("[kdm]|.*(comp|dim).*", re.IGNORECASE)


class Tables(NamedTuple):
    """Each call makes a new copy, since a method may change the one that it is given."""

    fresh: Callable[[], Any]  # the one that it was fitted to
    moved: Callable[[], Any]


def is_a_pca(model: Any) -> bool:
    """Whether it is named like one, or has scikit-learn's `transform`."""
    is_named = re.search("pca|princ", type(model).__name__, re.IGNORECASE)
    return bool(is_named or _can_be_asked(model, "transform")) and not hasattr(model, "to_numpy")


def stored_in(model: Any) -> dict[str, Any]:
    """Its attributes."""
    return {k: x for k, x in getattr(model, "__dict__", {}).items() if not k.startswith("__")}


def asked_of(
    model: Any, tables: Tables, arguments: Mapping[str, Any], called: Collection[str] = ()
) -> dict[str, Any]:
    """What its getters give, and the scores of a PCA. They get the count that the call got."""
    counts = (x for name, x in arguments.items() if _A_COUNT.fullmatch(name) and type(x) is int)
    count, parts = next(counts, 2), {}

    def ask(method: Callable[..., Any], table: Callable[[], Any] = tables.fresh) -> Any:
        return method(*(count if _A_COUNT.fullmatch(x) else table() for x in _to_give(method)))

    for name in _projections(model, called) if is_a_pca(model) else []:
        parts[PROJECTED + name] = ask(getattr(model, name))
        if name not in (*called, "fit_transform") and _takes_a_table(getattr(model, name)):
            with suppress(Exception):  # on a copy, since it may store what it is given
                parts[MOVED + PROJECTED + name] = ask(getattr(deepcopy(model), name), tables.moved)
    for name in filter(_GETS.fullmatch, dir(model)):
        if name not in called and _can_be_asked(model, name):
            # It may belong to another of a solver's algorithms, or want a PCA's covariance.
            is_sure = is_a_pca(model) and not matrix_among(_required(getattr(model, name)))
            with suppress(*([] if is_sure else [Exception])):
                parts[f"the value of {name}"] = ask(getattr(model, name))
    return parts


def _to_give(method: Callable[..., Any]) -> list[str]:
    """The required parameters; or else the first, if that is an optional matrix."""
    given = _required(method) or [p for p in parameters_of(method)[:1] if is_a_matrix(p.name)]
    return [p.name for p in given]


def _takes_a_table(method: Callable[..., Any]) -> bool:
    return not all(map(_A_COUNT.fullmatch, _to_give(method)))


def _projections(model: Any, called: Collection[str]) -> list[str]:
    """The likeliest method that gives scores, and `fit_transform` beside it."""
    names = sorted(filter(_PROJECTS.match, dir(model)), key=lambda name: name != "transform")
    projections = [x for x in names if _can_be_asked(model, x)][:1]
    if "fit_transform" not in called and _can_be_asked(model, "fit_transform"):
        projections.append("fit_transform")
    return projections


def _can_be_asked(model: Any, name: str) -> bool:
    """Whether a method needs no more than the matrix and a count."""
    if not inspect.isfunction(inspect.getattr_static(type(model), name, None)):
        return False
    required = _required(getattr(model, name))
    return all(p.name == matrix_among(required) or _A_COUNT.fullmatch(p.name) for p in required)


def _required(method: Callable[..., Any]) -> list[inspect.Parameter]:
    return [p for p in parameters_of(method) if p.default is p.empty and p.kind != p.VAR_KEYWORD]
