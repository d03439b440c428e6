"""What shows inside a solver while it runs, however many other mistakes spoil its answer."""

import ast
from typing import Any

from eigenlab.core.kernels import Rows, diagonal
from eigenlab.grading.cases import Case, floats
from eigenlab.grading.diagnosis.experiments import Experiments
from eigenlab.grading.interface.parts import matrix_of
from eigenlab.grading.interface.solver_answers import true_pairs
from eigenlab.grading.process.programs import called
from eigenlab.grading.process.protocol import Spot
from eigenlab.grading.repair.phrases import ANGLES, MATRICES, is_in_a_rotation
from eigenlab.grading.repair.source import Source

# The pivot is positive and the largest entry, so that any search finds it.
_PAIRS = [floats([[3, 4], [4, 1]]), floats([[1, 4], [4, 3]])]


def wrong_rotation(experiments: Experiments) -> Spot | None:
    """Where the angle is taken, if one Jacobi rotation does not diagonalise a 2 x 2 matrix."""
    sources, examiner = experiments.sources, experiments.examiner
    if any(map(_factors_by_qr, sources)):
        return None
    angles = {spot for source in sources for spot in _angles(source)}
    for a in _PAIRS if angles else []:
        steps = trace.steps if (trace := examiner.traced(a)) else []
        angle = next((spot for spot, _ in steps if spot in angles), None)
        turns = [i for i, (spot, _) in enumerate(steps) if spot == angle]
        # A helper may take each angle twice: once for A, and once for the vectors.
        seen = [x for _, held in steps[: turns[2] if turns[2:] else None] for x in held]
        if turns and a in seen and not any(_has_the_values(x, a) for x in seen):
            trial = examiner.trial(Case("", a))
            has_values = trial.accuracy and (trial.accuracy.values or 0) > 3
            if turns[2:] or not (has_values or trial.outcome.blame):
                return angle
    return None


def _factors_by_qr(source: Source) -> bool:
    """Then its rotations are Givens's, which are not meant to diagonalise."""
    names = (getattr(x, "name", "") for x in source.functions)
    variables = (x for shapes in source.trace.shapes.values() for x in shapes.items())
    matrices = {name.lower() for name, shape in variables if shape in MATRICES}
    return any("qr" in name.lower() for name in names) or {"q", "r"} <= matrices


def _angles(source: Source) -> list[Spot]:
    return [
        Spot(source.file, source.statement_of(node).lineno)
        for node in source.nodes()
        if called(node) in ("cos", "sqrt", *ANGLES) and is_in_a_rotation(source, node)
    ]


def _has_the_values(held: Any, a: Rows) -> bool:
    rows = matrix_of(held)
    found = sorted(complex(x).real for x in diagonal(rows)) if rows and len(rows) == 2 else []
    true = sorted(true_pairs(a).values)
    return bool(found) and all(abs(x - y) < 0.01 for x, y in zip(found, true))


def idle_loop(experiments: Experiments) -> Spot | None:
    """The loop that waits for convergence, if no such loop came round a second time."""
    loops = [
        (source, node)
        for source in experiments.sources
        for node in source.nodes()
        if isinstance(node, ast.While | ast.For) and source.runs(node) and _is_open_ended(node)
    ]
    if not loops or any(source.runs(loop.body[0]) > 1 for source, loop in loops):
        return None
    return Spot(loops[0][0].file, loops[0][1].lineno)


def _is_open_ended(loop: ast.While | ast.For) -> bool:
    exits = (isinstance(x, ast.Break | ast.Return) for x in ast.walk(loop))
    return isinstance(loop, ast.While) or any(exits)
