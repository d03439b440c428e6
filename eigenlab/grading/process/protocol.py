"""What the grader and a solver's runner say to each other. Only plain data crosses over."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Any, NamedTuple, Protocol

from eigenlab.core.kernels import Rows


class NotRun(Exception):
    """The solver could not be called or read, which is no failure. The text says what to change."""


class Undefinable(NotRun):
    """The solver's own definition raises, so no call is to blame."""


class Named(NamedTuple):
    """As an argument: the function of this name, in the solver's file or in a library."""

    name: str

    def __str__(self) -> str:
        return self.name


class Entry(NamedTuple):
    """A way in: a function, or a class with one of its methods."""

    name: str
    required: list[str]  # the parameters, the matrix aside, that have no default
    defaults: dict[str, Any]  # of the others; None for any that is not a number
    takes_any: bool  # whether it has **keywords
    words: str  # its name and docstring
    only_prints: bool = False
    signature: str = ""
    matrix: str = ""  # the name of the parameter that takes it
    is_unlikely: bool = False  # a bare constructor, or a method that is not named like a solver
    hints: Mapping[str, list[Any]] = {}  # for a parameter, what the file's own calls give it


class Profile(NamedTuple):
    entries: list[Entry]  # the likeliest first
    forms: list[str]  # the kinds of matrix that it might want: keys of forms.FORMS


PROJECTED = "scores of "  # begins the name of what a model's projection gave
MOVED = "moved "  # goes before that name, for what it gave for other rows than it was fitted to


class Patch(NamedTuple):
    """Changes to the solver, for one call. They are made in memory, and never to its file."""

    sources: Mapping[str, tuple[str, str]] = {}  # for a file: its text, and its edited text
    settings: Mapping[str, float] = {}  # for the defaults and the globals of these names

    def then(self, other: "Patch") -> "Patch":
        """Both, where the other was made from the text that this one left."""
        return Patch({**self.sources, **other.sources}, {**self.settings, **other.settings})


class Call(NamedTuple):
    rows: Rows  # or the diagonal alone, where the subdiagonal is among the arguments
    entry: int
    form: str
    arguments: dict[str, Any]
    moved: Rows | None = None  # a table with other means, for a fitted model to project
    seed: int = 0
    patch: Patch = Patch()
    is_traced: bool = False
    is_watched: bool = False  # for calls to a library's solver
    keeps_variables: bool = False  # in place of a trace


class Blame(Enum):
    """Whose fault an exception is likely to be."""

    SOLVER = 1
    EITHER = 2
    CALLER = 3
    SETUP = 4  # it wants a package, a file or a keyboard


class Spot(NamedTuple):
    file: str
    line: int


class Trace(NamedTuple):
    lines: dict[str, Counter[int]]  # how often each ran, by file
    shapes: dict[str, dict[str, str]]  # what each local variable held, by function
    steps: list[tuple[Spot, list[Any]]]  # the first lines, each with the 2 x 2 matrices in sight
    handed: list[tuple[Spot, Any]]  # the first matrix that it gave to a library's solver, if any


class Variable(NamedTuple):
    """A list or a matrix, as the last call of its function left it."""

    name: str  # with that of the function
    value: Any


class Outcome(NamedTuple):
    value: Any = None  # numbers, in lists and dicts
    failure: str = ""  # what happened instead of a return, as a clause
    blame: Blame | None = None  # for an exception
    spot: Spot | None = None  # of the exception, or of NumPy's first warning
    hung: bool = False
    gave_up: bool = False  # it returned None, or raised an error of its own accord
    divided_by_zero: bool = False  # or met a singular matrix
    overflowed: bool = False
    mutated: bool = False
    used_numpy: bool = False
    library: str = ""  # the library's solver that it called, if that was watched for
    trace: Trace | None = None
    variables: Sequence[Variable] = ()
    seconds: float = 0.0


def timed_out(seconds: float) -> Outcome:
    """The outcome of a call that was cut off."""
    return Outcome(failure=f"had not returned after {seconds:.2g} s", hung=True, seconds=seconds)


class Runner(Protocol):
    """All that cases, diagnosis and repair need. The lab has one that starts no process."""

    def start(self) -> Profile:
        """Load the solver, or raise NotRun."""

    def run(self, call: Call, seconds: float) -> Outcome:
        """One call, under a time limit."""

    def text_of(self, file: str) -> str:
        """The source of a file that a trace names; empty if it cannot be had."""

    def place(self, file: str, line: int) -> tuple[int | None, int]:
        """The notebook cell that a line is in, if any, and its number there."""

    def stop(self) -> None:
        """Leave no process behind."""
