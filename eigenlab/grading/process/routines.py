"""A function, or a class and its methods, as one thing to call with a matrix."""

import dis
import inspect
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise, takewhile
from types import CodeType
from typing import Any, NamedTuple

from eigenlab.grading.process.loading import names_in
from eigenlab.grading.process.models import Tables, asked_of, is_a_pca, stored_in
from eigenlab.grading.process.parameters import Step, is_a_matrix, matrix_among, parameters_of
from eigenlab.grading.process.protocol import Entry, NotRun

_MAIN_METHODS = [
    "fit", "train", "solve", "eig", "run", "main", "comput", "calc", "__call__", "method", "iter",
    "jacobi", "power", "pca", "qr", "compon", "transform", "reduc",
]  # fmt: skip
_NO_ANSWER = ("plot", "draw", "visual", "save", "set_")
_MOST_METHODS = 3
_CONSTANTS = ("LOAD_CONST", "RETURN_CONST", "LOAD_SMALL_INT", "LOAD_COMMON_CONSTANT")  # by version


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
            ", ".join(str(p) for step in steps for p in step.parameters),
            next(filter(None, (step.matrix for step in steps)), ""),
            isinstance(self.target, type) and not any(map(_is_main, self.methods)),
        )

    @property
    def works_in_place(self) -> bool:
        """Whether it can only leave its answer in its arguments, as a port from C does."""
        return _gives_nothing(self.target) and not _only_prints(self.target)

    def __call__(self, tables: Tables, matrix: Any, arguments: dict[str, Any]) -> Any:
        """The answer."""
        model = returned = self.first.call(self.target, matrix, arguments)
        before = _state(model)
        for method, step in self.methods.items():
            returned = step.call(getattr(model, method), matrix, arguments)
        is_a_function = not isinstance(self.target, type) and not is_a_pca(model)
        is_never_fitted = not self.first.matrix and _state(model) == before
        if is_a_function or (is_never_fitted and isinstance(returned, tuple)):
            return returned
        asked = asked_of(model, tables, arguments, self.methods)
        if returned is None or returned is model or isinstance(returned, bool | str):
            return stored_in(model) | asked
        if is_a_pca(returned):
            return stored_in(returned) | asked_of(returned, tables, arguments)
        # What it returns may be only a part of its answer.
        own = names_in(getattr(self.target, method).__code__, "STORE_ATTR")
        found = {k: x for k, x in stored_in(model).items() if k in own and "eig" in k.lower()}
        others = asked | (stored_in(model) if is_a_pca(model) else found)
        return {f"the value of {method}": returned} | others if others else returned


def _state(model: Any) -> dict[str, int]:
    return {name: id(x) for name, x in stored_in(model).items()}


def _only_prints(function: Any) -> bool:
    return _gives_nothing(function) and bool({"print", "write"} & {*function.__code__.co_names})


def _gives_nothing(function: Any) -> bool:
    return inspect.isfunction(function) and _has_no_result(function.__code__)


@lru_cache
def _has_no_result(code: CodeType) -> bool:
    """Whether it stores no value, and returns none but constants, such as True for success."""
    steps = list(dis.get_instructions(code))
    ends = any(step.opname.startswith("RETURN") for step in steps)
    return ends and not any(
        step.opname in ("YIELD_VALUE", "STORE_ATTR")
        or (step.opname == "RETURN_VALUE" and (step.is_jump_target or not _is_a_status(last)))
        or (step.opname == "RETURN_CONST" and not _is_a_status(step))
        for last, step in pairwise(steps)
    )


def _is_a_status(step: dis.Instruction) -> bool:
    is_constant = step.opname in _CONSTANTS
    return is_constant and isinstance(step.argval, int | None)


def routines_for(name: str, owner: Any) -> list[Routine]:
    """The ways to call `owner.name`, where the name may be Class.method."""
    first, _, method = name.partition(".")
    target = getattr(owner, first)
    if method.startswith("__") and not method.endswith("__"):  # Python renames a private method
        method = f"_{first}{method}"
    if method and not hasattr(target, method):
        raise NotRun(f'{first} has no method "{method}". Name one that it has.')
    if method and not _needs_an_instance(target, method):
        target, method = getattr(target, method), ""
    return routines_of(target, name, method)


def _needs_an_instance(target: Any, method: str) -> bool:
    """One that lacks `self` is called on its class."""
    function = inspect.getattr_static(target, method, None)
    if not (isinstance(target, type) and inspect.isfunction(function)):
        return False
    return not any(is_a_matrix(p.name) for p in parameters_of(function)[:1])


def routines_of(target: Any, name: str, method: str = "") -> list[Routine]:
    """The ways to call a function or a class."""
    if not callable(target):
        return []
    own = parameters_of(target)
    if not isinstance(target, type):
        matrix = matrix_among(own) or next((p.name for p in own), None)
        has_no_signature = not own and not inspect.isfunction(target)
        is_callable = matrix or has_no_signature
        return [Routine(name, target, Step(own, matrix or "A"))] if is_callable else []
    public = [x for x in _methods(target) if x[0] != "_" or x == "__call__"]
    public = [x for x in public if not any(word in x.lower() for word in _NO_ANSWER)]
    ranked = [x for stem in _MAIN_METHODS for x in sorted(public, key=len) if stem in x.lower()]
    first = [] if "fit" in public else _conductor(target, public)
    chosen = [method] if method else list(dict.fromkeys(first + ranked + public))[:_MOST_METHODS]
    ways = [way for x in chosen for way in dict.fromkeys([(x,), _in_turn(target, x)])]
    routines = [x for way in ways for x in _routines(target, name.split(".")[0], way)]
    if not method and (matrix := matrix_among(own)):  # the constructor may do all the work
        is_first = not ranked or _calls_a_main_method(target)
        routines.insert(0 if is_first else len(routines), Routine(name, target, Step(own, matrix)))
    return routines


def _routines(target: type, name: str, methods: tuple[str, ...]) -> Iterator[Routine]:
    """With the matrix given to the constructor, or to a method. Where no name tells, both."""
    own, lists = parameters_of(target), {}
    for method in methods:
        is_static = isinstance(inspect.getattr_static(target, method), staticmethod)
        lists[method] = parameters_of(getattr(target, method))[0 if is_static else 1 :]
    in_methods = list(filter(None, map(matrix_among, lists.values())))
    required = [p for p in own if p.default is p.empty and p.kind != p.VAR_POSITIONAL]
    in_constructor = matrix_among(required if in_methods else own)
    is_named, is_named_later = is_a_matrix(in_constructor or ""), any(map(is_a_matrix, in_methods))
    choices = [in_constructor] if in_constructor and (is_named or not is_named_later) else []
    for built_with in [*choices, *([None] if in_methods and not is_named else [])]:
        steps = {}
        for method, its in lists.items():
            again = [
                p for p in its if p.name.lower() == (built_with or "").lower() or p.name == "X"
            ]
            steps[method] = Step(its, matrix_among(again if built_with else its))
        yield Routine(f"{name}.{methods[-1]}", target, Step(own, built_with), steps)


def _methods(target: type) -> dict[str, Any]:
    """In the order in which they are written."""
    members = inspect.getmembers(target, inspect.isfunction)
    return dict(sorted(members, key=lambda member: member[1].__code__.co_firstlineno))


def _conductor(target: type, names: list[str]) -> list[str]:
    """The method that calls the most others, if any calls several."""
    methods = _methods(target)
    used = {x: set(names) & set(methods[x].__code__.co_names) for x in names}
    return sorted((x for x in names if len(used[x]) > 2), key=lambda x: -len(used[x]))[:1]


def _calls_a_main_method(target: type) -> bool:
    """Whether the constructor does."""
    methods = _methods(target)
    used = methods["__init__"].__code__.co_names if "__init__" in methods else ()
    return any(_is_main(x) for x in used if x in methods)


def _is_main(method: str) -> bool:
    return any(stem in method.lower() for stem in _MAIN_METHODS)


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
