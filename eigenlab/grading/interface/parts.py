"""Taking a returned value apart into numbers, lists and matrices."""

from collections.abc import Iterator
from typing import Any, NamedTuple, Protocol, TypeAlias

from eigenlab.checks.mistakes import Mistake
from eigenlab.core.kernels import Row, Rows, transposed

# The way to a part: indices and keys. EACH goes into every item, as in a list of pairs.
Place: TypeAlias = tuple[Any, ...]
Probe: TypeAlias = tuple[Rows, Any]  # a matrix, and what the solver returned for it

EACH, LAST = None, -1

VALUE_DIGITS, VECTOR_DIGITS = 4, 2  # what is asked for by default


class Accuracy(NamedTuple):
    """The digits of one answer. A part that was not returned has None."""

    values: float | None
    vectors: float | None
    flaw: Mistake | None = None  # what is wrong, however many digits there are

    @property
    def digits(self) -> float:
        return 0.0 if self.flaw else min(x for x in (self.values, self.vectors) if x is not None)

    def reaches(self, digits: float | None) -> bool:
        """Whether it meets a bar; for None, the default one."""
        pairs = (self.values, digits or VALUE_DIGITS), (self.vectors, digits or VECTOR_DIGITS)
        return not self.flaw and all(x is None or x >= bar for x, bar in pairs)


class Reader(Protocol):
    """A way to read a solver's answers. As a string, it says which."""

    @property
    def parts(self) -> set[str]:
        """Which of "values", "vectors", "scores" and "all" it gives."""

    def measure(self, a: Rows, value: Any, is_strict: bool) -> Accuracy:
        """How right an answer is. It raises Unreadable for one of the wrong shape."""

    def diagnose(self, a: Rows, value: Any, digits: float) -> list[Mistake]:
        """The causes that one wrong answer shows."""

    def ratio(self, a: Rows, value: Any) -> float:
        """Its error in the units of LAPACK's tests."""


class Fit(NamedTuple):
    reader: Reader
    cost: float  # near 0 if the answers, so read, are right and whole
    absent: float = 0.0  # the share of the cost that is for a part that it does not return


class Unreadable(Exception):
    """An answer has nothing in it that can be measured. The text is a clause."""


class Blank(Unreadable):
    """None stands in place of a part, which is how many solvers give up."""


class Misshapen(Unreadable):
    """A part has too few numbers, or too many."""


def places_in(value: Any, depth: int = 3) -> Iterator[Place]:
    """Everywhere that a part might lie."""
    if (rows := matrix_of(value)) is not None:
        yield ()
    if isinstance(value, dict):
        inner: list[Any] = list(value)
    elif isinstance(value, list):
        inner = list(range(len(value))) if len(value) <= (8 if rows is None else 3) else []
        fields = _fields(value)
        yield from ((EACH, key) for key in fields)
        if len(set(fields.values())) > 1 and value[1:]:
            return  # each has a value and a vector, and to read one alone would hide the others
    else:
        return
    for key in inner if depth else []:
        part = matrix_of(value[key])
        is_leaf = rows is not None or (part is not None and not _is_re_and_im(part))
        yield from (
            (key, *rest) for rest in ([()] if is_leaf else places_in(value[key], depth - 1))
        )


def _is_re_and_im(rows: Rows) -> bool:
    """Whether these are real values, each with an imaginary part beside it."""
    return all(row[1:] == [0] for row in rows)


def _fields(records: list[Any]) -> dict[Any, bool]:
    """The keys of a list of like records, each with whether it holds a lone number."""
    kinds = []
    for record in records:
        is_short = isinstance(record, list) and len(record) in (2, 3)
        items = (
            record.items() if isinstance(record, dict) else enumerate(record if is_short else ())
        )
        kinds.append({k: len(_flat(x) or ()) == 1 for k, x in items if matrix_of(x)})
    return kinds[0] if kinds and all(x == kinds[0] for x in kinds) else {}


def item_at(value: Any, place: Place) -> Any:
    """What lies at a place; None if nothing does."""
    try:
        for i, key in enumerate(place):
            if key is EACH:
                return [item_at(item, place[i + 1 :]) for item in value]
            value = value[key]
    except (TypeError, LookupError):
        return None
    return value


def matrix_at(value: Any, place: Place) -> Rows:
    """The part at a place, as rows: a number is 1 x 1, and a flat list is one row."""
    if (rows := matrix_of(item := item_at(value, place))) is None:
        raise Blank("returned None") if item is None else Unreadable(f"returned {str(item)[:60]}")
    return rows


def matrix_of(value: Any) -> Rows | None:
    """The value as rows, if it is a number, a list or a rectangle of numbers."""
    rows = [_flat(value)]
    if rows == [None] and isinstance(value, list) and value:
        rows = list(map(_flat, value))
    found = [row for row in rows if row and len(row) == len(rows[0] or ())]
    if len(found) < len(rows):
        return None
    is_complex = any(isinstance(x, complex) for row in found for x in row)  # then all must be
    return [list(map(complex, row)) for row in found] if is_complex else found


def _flat(value: Any) -> Row | None:
    """A number, a list of numbers, or a matrix with one row or one column of them."""
    items = value if isinstance(value, list) else [value]
    items = items[0] if len(items) == 1 and isinstance(items[0], list) else items
    items = [x[0] if isinstance(x, list) and len(x) == 1 else x for x in items]
    return items if items and all(isinstance(x, int | float | complex) for x in items) else None


def vectors_at(value: Any, places: list[Place], n: int, in_rows: bool) -> Rows:
    """The vectors of length n, as rows. `in_rows` decides only where the shape does not."""
    if not places:
        return []
    rows = matrix_at(value, places[0])
    if max(len(rows), len(rows[0])) != n:
        raise Misshapen(f"returned {len(rows)} x {len(rows[0])} numbers for vectors of length {n}")
    is_square = len(rows) == len(rows[0])
    return rows if (in_rows if is_square else len(rows[0]) == n) else transposed(rows)


def describe(parts: dict[Place, str]) -> str:
    """What is returned, in the order in which it comes."""
    if () in parts:
        return parts[()]
    if any(isinstance(key, str) for place in parts for key in place):
        return ", ".join(f"{text} in {_last_name(place)}" for place, text in parts.items())
    if all(place[0] == LAST for place in parts):
        return f"a history that ends in {describe({at[1:]: x for at, x in parts.items()})}"
    is_pairs = any(EACH in place for place in parts)
    items = {place[-1 if is_pairs else 0]: text for place, text in parts.items()}
    text = ", ".join(items.get(i, "an unchecked part") for i in range(max(1, *items) + 1))
    return f"a list of pairs ({text})" if is_pairs else f"({text})"


def _last_name(place: Place) -> object:
    return next((key for key in reversed(place) if isinstance(key, str)), place[-1])
