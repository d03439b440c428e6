"""A function, or a class and its methods, as one thing to call with a matrix."""

import dis
import inspect
import re
from collections.abc import Callable, Mapping
from itertools import pairwise, takewhile
from typing import Any, NamedTuple

from eigenlab.grading.process.loading import names_in
from eigenlab.grading.process.protocol import Entry, NotRun

_MATRIX = re.compile(r"[abcmstx]|.*mat.*|.*data.*|arr.*|table|df|rows|x_?train|input.*", re.I)
_NOT_THE_MATRIX = re.compile(
    r"[nkvy]\d?|n_.*|num.*|.*(comp|dim|size|order|iter|step|tol|eps|prec|vec|cols).*", re.I
)
_MAIN_METHODS = ["fit", "solve", "eig", "run", "comput", "calc", "__call__", "method", "iter", ""]
_MOST_METHODS = 3


class Step(NamedTuple):
    """The parameters of one call, and which of them takes the matrix, if any does."""

    parameters: list[inspect.Parameter]
    matrix: str | None

    def call(self, function: Callable[..., Any], matrix: Any, arguments: dict[str, Any]) -> Any:
        if not self.parameters:
            return function(matrix) if self.matrix else function()
        kinds = {p.name: p.kind for p in self.parameters}
        takes_any = inspect.Parameter.VAR_KEYWORD in kinds.values()
        given = {k: x for k, x in arguments.items() if takes_any or k in kinds}
        given |= {self.matrix: matrix} if self.matrix else {}
        by_place = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.VAR_POSITIONAL)
        return function(
            *[given.pop(k) for k in kinds if k in given and kinds[k] in by_place], **given
        )


class Routine(NamedTuple):
    name: str
    target: Any  # the function, or the class
    first: Step  # the call of the target
    methods: Mapping[str, Step] = {}  # to call in turn on what that built

    def entry(self) -> Entry:
        """What the grader may know of it."""
        steps = [self.first, *self.methods.values()]
        every = [p for step in steps for p in step.parameters if p.name != step.matrix]
        named = [p for p in every if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
        optional = {p.name: p.default for p in named if p.default is not p.empty}
        functions = [getattr(self.target, x) for x in self.methods] or [self.target]
        return Entry(
            self.name,
            list(dict.fromkeys(p.name for p in named if p.default is p.empty)),
            {name: x if type(x) in (int, float) else None for name, x in optional.items()},
            any(p.kind == p.VAR_KEYWORD for p in every),
            f"{self.name} {self.target.__doc__ or ''}",
            _only_prints(functions[-1]),
        )

    def __call__(self, fresh: Callable[[], Any], matrix: Any, arguments: dict[str, Any]) -> Any:
        """The answer. `fresh` copies the matrix again, since `fit` may change the first copy."""
        model = returned = self.first.call(self.target, matrix, arguments)
        for method, step in self.methods.items():
            returned = step.call(getattr(model, method), matrix, arguments)
        if self.methods and (returned is None or returned is model):
            return _with_scores(model, fresh)
        is_model = hasattr(returned, "transform") and not hasattr(returned, "to_numpy")
        return _with_scores(returned, fresh) if is_model else returned


def _only_prints(function: Any) -> bool:
    """Whether it calls print, and neither returns a value nor stores one."""
    if not inspect.isfunction(function) or "print" not in function.__code__.co_names:
        return False
    steps = list(dis.get_instructions(function))
    ends = any(step.opname.startswith("RETURN") for step in steps)
    return ends and not any(
        step.opname in ("YIELD_VALUE", "STORE_ATTR")
        or (step.opname == "RETURN_CONST" and step.argval is not None)
        or (
            step.opname == "RETURN_VALUE"
            and ("CONST" not in last.opname or last.argval is not None)
        )
        for last, step in pairwise(steps)
    )


def _with_scores(model: Any, fresh: Callable[[], Any]) -> dict[str, Any]:
    """What a model stores, and what its `transform` gives."""
    parts = {
        name: x for name, x in getattr(model, "__dict__", {}).items() if not name.startswith("__")
    }
    if callable(transform := getattr(model, "transform", None)):
        required = [p for p in _parameters(transform) if p.default is p.empty]
        if len(required) < 2:
            parts["scores of transform"] = transform(fresh()) if required else transform()
    return parts


def routines_for(name: str, owner: Any) -> list[Routine]:
    """The ways to call `owner.name`, where the name may be Class.method."""
    first, _, method = name.partition(".")
    target = getattr(owner, first)
    if method and not hasattr(target, method):
        raise NotRun(f'{first} has no method "{method}". Name one that it has.')
    if method and not (
        isinstance(target, type) and inspect.isfunction(inspect.getattr_static(target, method))
    ):
        target, method = getattr(target, method), ""
    return routines_of(target, name, method)


def routines_of(target: Any, name: str, method: str = "") -> list[Routine]:
    """The ways to call a function or a class."""
    if not callable(target):
        return []
    own = _parameters(target)
    if not isinstance(target, type):
        matrix = _matrix_among(own) or next((p.name for p in own), None)
        has_no_signature = not own and not inspect.isfunction(target)
        is_callable = matrix or has_no_signature
        return [Routine(name, target, Step(own, matrix or "A"))] if is_callable else []
    public = [x for x in _methods(target) if x[0] != "_" or x == "__call__"]
    ranked = [x for stem in _MAIN_METHODS for x in sorted(public, key=len) if stem in x.lower()]
    chosen = [method] if method else list(dict.fromkeys(ranked))[:_MOST_METHODS]
    ways = [way for x in chosen for way in dict.fromkeys([(x,), _in_turn(target, x)])]
    routines = [x for way in ways if (x := _routine(target, name.split(".")[0], way))]
    if not method and (matrix := _matrix_among(own)):  # the constructor may do all the work
        routines.append(Routine(name, target, Step(own, matrix)))
    return routines


def _routine(target: type, name: str, methods: tuple[str, ...]) -> Routine | None:
    """None if neither the constructor nor a method takes the matrix."""
    own, lists = _parameters(target), {}
    for method in methods:
        is_static = isinstance(inspect.getattr_static(target, method), staticmethod)
        lists[method] = _parameters(getattr(target, method))[0 if is_static else 1 :]
    is_needed = not any(map(_matrix_among, lists.values()))
    built_with = _matrix_among([p for p in own if p.default is p.empty or is_needed])
    steps = {}
    for method, its in lists.items():
        again = [p for p in its if p.name.lower() == (built_with or "").lower() or p.name == "X"]
        steps[method] = Step(its, _matrix_among(again if built_with else its))
    if not built_with and is_needed:
        return None
    return Routine(f"{name}.{methods[-1]}", target, Step(own, built_with), steps)


def _methods(target: type) -> dict[str, Any]:
    """In the order in which they are written."""
    members = inspect.getmembers(target, inspect.isfunction)
    return dict(sorted(members, key=lambda member: member[1].__code__.co_firstlineno))


def _in_turn(target: type, method: str) -> tuple[str, ...]:
    """A method, behind the earlier ones that store what it reads and that nothing else calls."""
    methods = {name: f.__code__ for name, f in _methods(target).items()}
    stored = {name: names_in(code, "STORE_ATTR") for name, code in methods.items()}
    turn, read = [method], set(methods[method].co_names if method in methods else ())
    for name in reversed(list(takewhile(lambda name: name != method, methods))):
        is_step = name[0] != "_" and name not in read and bool(stored[name] & read)
        if is_step:
            turn.insert(0, name)
        if is_step or name in read:
            read |= set(methods[name].co_names)
    return tuple(turn)


def is_a_setting(name: str) -> bool:
    """Whether a global's name is that of an order, a tolerance or a cap."""
    return bool(_NOT_THE_MATRIX.fullmatch(name)) and "mat" not in name.lower()


def _parameters(function: Callable[..., Any]) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(function).parameters.values())
    except (ValueError, TypeError):  # a built-in function may not say
        return []


def _matrix_among(parameters: list[inspect.Parameter]) -> str | None:
    """The first that is named like a matrix, with A before x; or else the first that could be."""
    names = [
        p.name
        for p in parameters
        if p.kind != p.VAR_KEYWORD and type(p.default) not in (int, float, bool, str)
    ]
    could_be = [
        name for name in names if not _NOT_THE_MATRIX.fullmatch(name) or "mat" in name.lower()
    ]
    if "rows" in names and {"cols", "columns"} & set(names):  # then those are counts
        could_be = [name for name in could_be if name not in ("rows", "columns")]
    named = [
        x for x in could_be if _MATRIX.fullmatch(x) and x not in ("x", "b", "m", "s", "t", "c")
    ]
    return next(iter(named + could_be), None)
