"""From lists to the kind of matrix that a solver wants, and from whatever it returns to lists."""

import re
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from copy import deepcopy
from importlib import import_module
from importlib.util import find_spec
from itertools import islice, product
from numbers import Integral
from typing import Any

from eigenlab.grading.process.protocol import BY_PLACE, OPERATOR, RARE_FORMS, SPARSE_ROWS

_MOST_ITEMS = 100  # of any one list in an answer; of a longer history, the last is kept too
_DEEPEST = 5
_OF_A_FRAME = re.compile(
    r"pandas|\.(values\b(?!\()|iloc|iterrows|columns|to_numpy|cov\(\)|corr\(\))"
)
_LONGEST_TEXT = 20_000
_NUMBER = re.compile(r"-?\d+\.?\d*(?:e[-+]?\d+)?")
_PART = re.compile(r"\[[-+\d\s.,e]*\]|-?\d+\.\d+(?:e[-+]?\d+)?")


def forms_for(text: str, own_matrix: type | None) -> list[str]:
    """The kinds of matrix that the loaded solver might want, the likeliest first."""
    forms = ["list"]
    if find_spec("numpy"):
        forms = (
            ["array", "list", "matrix"] if "numpy" in sys.modules else ["list", "array", "matrix"]
        )
    has_frames = "pandas" in sys.modules or (_OF_A_FRAME.search(text) and find_spec("pandas"))
    extra = {
        "frame": has_frames,
        "sparse": "sparse" in text and find_spec("scipy"),
        "sympy": "sympy" in sys.modules,
        "own": own_matrix,
    }
    rare = [form for form in RARE_FORMS if form != OPERATOR or "array" in forms]
    return forms + [form for form, is_likely in extra.items() if is_likely] + rare


def in_form(items: list[Any], form: str, own_matrix: Any) -> Any:
    """A matrix, or a start vector, in one of those forms."""
    is_matrix = any(isinstance(x, list) for x in items)
    if form == "sympy":
        return import_module("sympy").Matrix(items)
    if form == "list" or (form in ("own", *RARE_FORMS) and not is_matrix):
        return deepcopy(items)
    if form == "own":
        return _built(own_matrix, deepcopy(items))
    if form == OPERATOR:
        return import_module("numpy").array(items).dot
    if form in RARE_FORMS:
        return _sparse(items, form)
    if form == "frame" and is_matrix:
        return import_module("pandas").DataFrame(items)
    if form == "sparse" and is_matrix:
        return import_module("scipy.sparse").csr_matrix(items)
    numpy = import_module("numpy")
    return numpy.matrix(items) if form == "matrix" and is_matrix else numpy.array(items)


def _sparse(a: list[Any], form: str) -> Any:
    entries = [{j: x for j, x in enumerate(row) if x} for row in a]
    if form == BY_PLACE:
        return {(i, j): x for i, row in enumerate(entries) for j, x in row.items()}
    kinds: tuple[list[Any], ...] = (
        [[(x, j) for j, x in row.items()] for row in entries],
        [list(row.items()) for row in entries],
        entries,
    )
    [rows] = (x for ending, x in zip(SPARSE_ROWS, kinds) if form.endswith(ending))
    return rows if "list" in form else dict(enumerate(rows))


def _built(own_matrix: Any, rows: list[Any]) -> Any:
    """By whichever constructor is seen to store the entries. It may want the sizes too."""
    n, p = len(rows), len(rows[0])
    makers = [
        own_matrix,
        *(getattr(own_matrix, x) for x in dir(own_matrix) if x.startswith("from")),
    ]
    ways = [
        (rows,),
        (n, rows),
        ((n, p), rows),
        (n, p, rows),
        (None, None, rows),
        (rows, n, p),
        (rows, n),
    ]
    entries = _numbers(rows)
    for make, arguments in product(makers, ways):
        with suppress(Exception):
            stored = _numbers(plain(matrix := make(*deepcopy(arguments)), set()))
            if any(stored[i : i + n * p] == entries for i in range(len(stored))):
                return matrix
    return own_matrix(rows)


def _numbers(value: Any) -> list[Any]:
    if isinstance(value, list | dict):
        return [
            x
            for item in (value.values() if isinstance(value, dict) else value)
            for x in _numbers(item)
        ]
    return [value]


def plain(value: Any, modules: set[str], depth: int = 0) -> Any:
    """Numbers in lists and dicts, with None for anything else. `modules` gathers what was met."""
    if type(value) is float:
        return value
    modules.add(type(value).__module__)
    if isinstance(value, type):  # a class that was made to hold the answer
        value = {} if depth else dict(vars(value))
    for method in "to_numpy", "toarray", "tolist":
        if hasattr(value, method):
            value = getattr(value, method)()
    if isinstance(value, str):
        return _numbers_in(value)
    if value is None or isinstance(value, bytes | bool) or callable(value) or depth > _DEEPEST:
        return None
    if isinstance(value, Integral):
        return int(value) if abs(int(value)).bit_length() < 1000 else None
    if hasattr(value, "__complex__") or hasattr(value, "__float__"):
        return _number(value)
    if isinstance(value, Mapping) and not all(isinstance(key, str) for key in value):
        value = list(value.items())
    if not isinstance(value, Iterable) and hasattr(value, "__dict__"):
        value = vars(value)
    if isinstance(value, Mapping):
        return {key: plain(x, modules, depth + 1) for key, x in islice(value.items(), _MOST_ITEMS)}
    if not isinstance(value, Iterable):
        return None
    items = list(islice(value, 1000 * _MOST_ITEMS))
    items[_MOST_ITEMS - 1 : -1] = []
    return [plain(item, modules, depth + 1) for item in items]


def _number(value: Any) -> Any:
    try:
        z = complex(value)
    except (TypeError, ValueError, OverflowError):  # a symbol, or SymPy's complex infinity
        return float("nan")
    return z if z.imag else z.real


def _numbers_in(text: str) -> Any:
    """An answer inside a sentence. A whole number outside brackets is taken for a count."""
    parts = [
        [float(x) for x in _NUMBER.findall(part)] if part[0] == "[" else float(part)
        for part in _PART.findall(text[:_LONGEST_TEXT])
        if re.search(r"\d", part)
    ]
    return parts[0] if len(parts) == 1 else parts or None
