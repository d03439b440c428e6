"""Editing a loaded solver for the length of one call, by swapping its functions' code."""

import dis
import gc
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache, cached_property, lru_cache
from types import CodeType, FunctionType
from typing import Any

from eigenlab.grading.process.loading import codes_in
from eigenlab.grading.process.protocol import Patch
from eigenlab.grading.process.watching import is_own

_TELLING = ("BINARY_OP", "COMPARE_OP", "LOAD_CONST", "LOAD_FAST", "LOAD_GLOBAL", "UNARY_NEGATIVE")


class Patcher:
    @cached_property
    def functions(self) -> list[FunctionType]:
        """All of the solver's own, wherever they are kept."""
        return [
            x
            for x in gc.get_objects()
            if type(x) is FunctionType and is_own(x.__code__.co_filename)
        ]

    @contextmanager
    def applying(self, patch: Patch) -> Iterator[None]:
        """Make the changes, and then undo them."""
        with ExitStack() as undo:

            def change(owner: Any, name: str, value: Any) -> None:
                undo.callback(setattr, owner, name, getattr(owner, name))
                setattr(owner, name, value)

            def assign(scope: dict[str, Any], values: Mapping[str, Any]) -> None:
                undo.callback(scope.update, {k: scope[k] for k in values if k in scope})
                for name in values.keys() - scope.keys():
                    undo.callback(scope.pop, name)
                scope.update(values)

            for file, (text, edited) in patch.sources.items():
                new = _by_name(edited, file)
                for function in self.functions:
                    code = function.__code__
                    if code.co_filename == file and (place := _place(code, text)) is not None:
                        change(function, "__code__", new[code.co_qualname][place])
                        assign(function.__globals__, _added_imports(text, edited))
            for function in self.functions if patch.settings else []:
                names, defaults = (
                    function.__code__.co_varnames[: function.__code__.co_argcount],
                    function.__defaults__ or (),
                )
                named = zip(names[len(names) - len(defaults) :], defaults)
                change(function, "__defaults__", tuple(patch.settings.get(k, x) for k, x in named))
                for scope in function.__globals__, function.__kwdefaults__ or {}:
                    assign(scope, {k: x for k, x in patch.settings.items() if k in scope})
            yield


@lru_cache(maxsize=8)
def _added_imports(text: str, edited: str) -> dict[str, Any]:
    """What the lines that an edit puts at the top of the file import."""
    scope: dict[str, Any] = {}
    for line in set(edited.split("\n")) - set(text.split("\n")):
        if line.startswith(("import ", "from ")):
            exec(line, {}, scope)
    return scope


@lru_cache(maxsize=8)
def _by_name(text: str, file: str) -> dict[str, list[CodeType]]:
    codes: dict[str, list[CodeType]] = {}
    for code in codes_in(compile(text, file, "exec", dont_inherit=True)):
        codes.setdefault(code.co_qualname, []).append(code)
    return codes


@cache
def _place(code: CodeType, text: str) -> int | None:
    """Which of the text's functions of this name it is; None if the file has changed since."""
    alike = _by_name(text, code.co_filename).get(code.co_qualname, [])
    matches = (i for i, other in enumerate(alike) if _gist(other) == _gist(code))
    return min(
        matches, key=lambda i: abs(alike[i].co_firstlineno - code.co_firstlineno), default=None
    )


def _gist(code: CodeType) -> list[object]:
    steps = (x for x in dis.get_instructions(code) if x.opname in _TELLING)
    return [(x.opname, x.argval) for x in steps if not isinstance(x.argval, CodeType)]
