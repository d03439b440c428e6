"""A fitted model as an answer: what it stores, and the scores that it gives."""

import inspect
import re
from collections.abc import Callable
from typing import Any

from eigenlab.grading.process.parameters import matrix_among, parameters_of

_PROJECTS = re.compile("(?!.*(inv|back|recon|plot))(transform|proje[ck]|reduc|compress)", re.I)
_A_COUNT = re.compile("[kdm]|.*(comp|dim).*", re.IGNORECASE)


def projection_of(model: Any) -> str | None:
    """The name of the method that gives scores, from no more than a table and a count."""
    if isinstance(model, type) or hasattr(model, "to_numpy"):
        return None
    is_pca = re.search("pca|princ", type(model).__name__, re.IGNORECASE)
    for name in ["transform", *(filter(_PROJECTS.match, dir(model)) if is_pca else ())]:
        if inspect.ismethod(method := getattr(model, name, None)):
            required = _required(method)
            if all(
                p.name == matrix_among(required) or _A_COUNT.fullmatch(p.name) for p in required
            ):
                return name
    return None


def parts_of(model: Any, fresh: Callable[[], Any]) -> dict[str, Any]:
    """By name. `fresh` gives a copy of the table."""
    stored = getattr(model, "__dict__", {})
    parts = {name: x for name, x in stored.items() if not name.startswith("__")}
    if name := projection_of(model):
        method = getattr(model, name)
        given = (2 if _A_COUNT.fullmatch(p.name) else fresh() for p in _required(method))
        parts[f"scores of {name}"] = method(*given)
    return parts


def _required(method: Callable[..., Any]) -> list[inspect.Parameter]:
    return [p for p in parameters_of(method) if p.default is p.empty and p.kind != p.VAR_KEYWORD]
