"""A loaded solver, and calls to it. This runs in the child process, or in the lab's browser."""

import dis
import pickle
import random
import re
import sys
import time
import traceback
import warnings
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from pkgutil import resolve_name
from types import FunctionType, ModuleType
from typing import Any

from eigenlab.grading.process.forms import forms_for, in_form
from eigenlab.grading.process.hints import hints_in
from eigenlab.grading.process.loading import load
from eigenlab.grading.process.models import Tables
from eigenlab.grading.process.parameters import is_a_setting
from eigenlab.grading.process.patching import Patcher
from eigenlab.grading.process.programs import Program, place_text
from eigenlab.grading.process.protocol import (
    Blame,
    Call,
    Named,
    NotRun,
    Outcome,
    Profile,
    Spot,
    Trace,
    Variable,
    timed_out,
)
from eigenlab.grading.process.routines import routines_for, routines_of
from eigenlab.grading.process.values import plain
from eigenlab.grading.process.watching import is_own, keeping_variables, noticing_solvers, tracing

_GONE_IN_NUMPY_2 = ("itemset", "newbyteorder", "ptp")  # methods of an array
# A TypeError that we brought about names a type that we gave, or that its parts have.
_OF_OUR_TYPES = re.compile(
    r"\b(list|dict|str|sequence|integers?|int\d*|float\d*|ndarray|\w*[mM]atrix|DataFrame"
    r"|Series|NoneType|\w*function\w*|callable)\b"
)
_BROAD = (Warning, RuntimeWarning)  # libraries set filters of their own, for narrower kinds


class TimeUp(BaseException):
    """What an alarm raises inside the solver. `except Exception` does not stop it."""


class Session:
    """`alarm(seconds)` is a context in which TimeUp is raised once that time has passed."""

    def __init__(
        self, source: Program | bytes, alarm: Callable[[float], AbstractContextManager[object]]
    ) -> None:
        self._alarm, self._patcher, self._program = alarm, Patcher(), None
        self._missing, self._unset = dict[str, str](), list[str]()
        self._raised: list[Any] = []
        if isinstance(source, Program):
            with warnings.catch_warnings(action="ignore"):
                module, names, self._missing, unset = load(source, alarm)
                # It may count on a warning being raised, as that of a singular matrix.
                self._raised = [
                    x[2] for x in warnings.filters if x[0] == "error" and x[2] in _BROAD
                ]
            self._routines = [x for name in names for x in routines_for(name, module)]
            self._unset = [name for name in unset if is_a_setting(name)]
            self._program, scope = source, vars(module)
        else:
            target = pickle.loads(source)
            self._routines = routines_of(target, getattr(target, "__name__", "the solver"))
            _make_importable(scope := getattr(target, "__globals__", {}))
        if not self._routines:
            raise NotRun("It takes no matrix. Give it a parameter for one, and return the answer.")
        self._scope = scope
        classes = (x for name, x in scope.items() if "Matri" in name and isinstance(x, type))
        self._own_matrix = next(filter(_may_hold_a_matrix, classes), None)

    def profile(self) -> Profile:
        """What the solver's definition tells."""
        text = self._program.text if self._program else ""
        entries = [routine.entry() for routine in self._routines]
        entries = [
            x._replace(
                required=list(dict.fromkeys(x.required + self._unset)), hints=hints_in(text, x.name)
            )
            for x in entries
        ]
        return Profile(entries, forms_for(text, self._own_matrix))

    def call(self, call: Call, seconds: float) -> Outcome:
        """What the solver does with a matrix."""
        trace, noticed, start = Trace({}, {}, [], []), list[str](), time.monotonic()
        warned, variables = list[warnings.WarningMessage](), list[Variable]()
        try:
            with ExitStack() as stack:
                warned = stack.enter_context(warnings.catch_warnings(record=True, action="default"))
                stack.enter_context(self._patcher.applying(call.patch))
                solve = self._prepared(call)
                for kind in self._raised:
                    warnings.simplefilter("error", kind)
                start = time.monotonic()
                if call.is_traced:
                    stack.enter_context(tracing(trace, keeps_steps=len(call.rows) == 2))
                if call.keeps_variables:
                    stack.enter_context(keeping_variables(variables))
                if call.is_watched:
                    stack.enter_context(noticing_solvers(noticed))
                with self._alarm(seconds):
                    outcome = solve()
        except TimeUp:
            outcome = timed_out(seconds)
        except BaseException as error:
            outcome = self._failed(error)
        spots = (Spot(x.filename, x.lineno) for x in warned if x.category is RuntimeWarning)
        return outcome._replace(
            spot=outcome.spot or next((x for x in spots if is_own(x.file)), None),
            overflowed=outcome.overflowed or any("overflow" in str(x.message) for x in warned),
            library=next(iter(noticed), ""),
            trace=trace,
            variables=variables,
            seconds=time.monotonic() - start,
        )

    def _prepared(self, call: Call) -> Callable[[], Outcome]:
        def formed(x: Any) -> Any:
            if isinstance(x, Named):
                return resolve_name(x.name) if "." in x.name else self._scope.get(x.name)
            return in_form(x, call.form, self._own_matrix) if isinstance(x, list) else x

        matrix = formed(call.rows)
        before = plain(matrix, set())
        arguments = {k: formed(x) for k, x in call.arguments.items()}
        self._scope |= {name: arguments[name] for name in self._unset if name in arguments}
        random.seed(call.seed)
        if "numpy" in sys.modules:
            sys.modules["numpy"].random.seed(call.seed)

        def solve() -> Outcome:
            modules: set[str] = set()
            routine = self._routines[call.entry]
            tables = Tables(lambda: formed(call.rows), lambda: formed(call.moved))
            value = plain(routine(tables, matrix, arguments), modules)
            mutated = plain(matrix, set()) != before
            if routine.works_in_place:
                value, mutated = plain({"its argument": matrix} | arguments, modules), False
            return Outcome(
                value, gave_up=value is None, mutated=mutated, used_numpy="numpy" in modules
            )

        return solve

    def _failed(self, error: BaseException) -> Outcome:
        if isinstance(error, NameError) and (
            cure := self._missing.get(error.name or "") or self._missing.get("*")
        ):
            return Outcome(failure=f"could not be loaded. {cure.rstrip('.')}", blame=Blame.SETUP)
        links, link = [], error.__traceback__
        while link := link and link.tb_next:
            links.append(link)
        own = [link for link in links if is_own(link.tb_frame.f_code.co_filename)]
        spot, place, is_deliberate = None, "", False
        if own:
            code = own[-1].tb_frame.f_code
            spot = Spot(code.co_filename, own[-1].tb_lineno)
            place = f" at {self._place(*spot)}"
            is_deliberate = code.co_code[own[-1].tb_lasti] == dis.opmap["RAISE_VARARGS"]
        if isinstance(error, EOFError):
            return Outcome(failure=f"asks for input{place}", blame=Blame.SETUP)
        what = traceback.format_exception_only(error)[0].strip().split("\n")[0][:200].rstrip(".")
        blame = _blame(error) if own else Blame.CALLER
        if own and links[-1].tb_frame.f_code.co_qualname == "__getattr__":
            blame = Blame.SOLVER  # a module's own complaint, as NumPy's about a name it dropped
        return Outcome(
            failure=f"stopped{place} with {what}",
            blame=blame,
            spot=spot,
            gave_up=is_deliberate,
            divided_by_zero=isinstance(error, _zero_errors()),
            overflowed=isinstance(error, OverflowError),
        )

    def _place(self, file: str, line: int) -> str:
        if self._program and file == self._program.path:
            return place_text(file, *self._program.place(line))
        return place_text(file, None, line)


def _may_hold_a_matrix(kind: type) -> bool:
    return not (issubclass(kind, BaseException) or kind.__module__.startswith("sympy"))


def _zero_errors() -> tuple[type[Exception], ...]:
    linalg = sys.modules.get("numpy.linalg")
    return (ZeroDivisionError, linalg.LinAlgError) if linalg else (ZeroDivisionError,)


def _blame(error: BaseException) -> Blame:
    if isinstance(error, ImportError | OSError | pickle.PicklingError):
        return Blame.SETUP
    if isinstance(error, AttributeError) and (
        isinstance(error.obj, ModuleType) or error.name in _GONE_IN_NUMPY_2
    ):
        return Blame.SOLVER
    if isinstance(error, AttributeError) and _is_its_own(type(error.obj)):
        return Blame.EITHER  # it may never be set, or only by a method that we did not call
    if isinstance(error, AttributeError):
        return Blame.CALLER
    if isinstance(error, TypeError):
        complaint = str(error).split("()")[-1]  # the function that it comes from is no type
        if "unexpected keyword" in complaint:
            return Blame.SOLVER
        culprit = complaint.split("' object ")[0]  # what follows is the type that was wanted
        return Blame.CALLER if _OF_OUR_TYPES.search(culprit) else Blame.EITHER
    return (
        Blame.EITHER
        if isinstance(error, ValueError | LookupError | AssertionError)
        else Blame.SOLVER
    )


def _is_its_own(kind: type) -> bool:
    methods = (x for x in vars(kind).values() if isinstance(x, FunctionType))
    return any(is_own(x.__code__.co_filename) for x in methods)


def _make_importable(scope: dict[str, Any]) -> None:
    """A process pool sends functions by name, so the names must lead to the ones in memory."""
    for name, x in scope.items():
        if isinstance(x, FunctionType) and x.__globals__ is scope and x.__module__ != "__main__":
            setattr(sys.modules.setdefault(x.__module__, ModuleType(x.__module__)), name, x)
