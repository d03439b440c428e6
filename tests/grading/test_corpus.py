"""Each file in corpus/ is named for its one mistake. All were written by a model that had the
catalogue of mistakes, and had not seen the grader."""

from pathlib import Path

import pytest

import eigenlab as el

CORPUS = {path.stem.replace("_", "-"): path for path in Path(__file__).parent.glob("corpus/*.py")}
WEAKNESSES = ("absolute-tolerance", "overflow", "mutates-input", "opposite-pair")
OF_A_PCA = ("not-centred", "cancellation", "deviations-for-variances")


def graded(name, **options):
    return el.grade(
        f"{CORPUS[name]}:solve",
        pca=name in OF_A_PCA,
        general=name in ("schur-vectors", "complex-pair-dropped"),
        timeout=3 if name == "hang" else 30,
        digits=8 if name == "stopped-early" else None,
        repair=False,
        **options,
    )


@pytest.mark.parametrize("kind", sorted(CORPUS))
def test_the_mistake_is_named_first(kind):
    result = graded(kind, layout="columns" if kind == "transposed" else None)
    assert result.mistakes[0].kind == kind
    assert len(result.mistakes) <= 3
    assert result.ok == (kind in WEAKNESSES)
    if not result.ok and kind != "cancellation":
        assert all(x in range(-20, 21) for row in result.counterexample for x in row)
        assert len(result.counterexample) <= (12 if kind == "stopped-early" else 4)


@pytest.mark.parametrize("kind", WEAKNESSES)
def test_a_weakness_fails_the_harder_level(kind):
    result = graded(kind, level="lapack")
    assert not result.ok
    assert kind in [mistake.kind for mistake in result.mistakes]


def test_rows_are_accepted_unless_the_layout_is_pinned():
    result = graded("transposed")
    assert result.ok
    assert "as rows" in result.interface


def counterexample_and_answer(kind):
    a, namespace = graded(kind).counterexample, {}
    exec(CORPUS[kind].read_text(), namespace)
    return a, *namespace["solve"](a)


@pytest.mark.parametrize("kind", ["mispaired", "sign-lost"])
def test_the_counterexample_fails_in_the_same_way(kind):
    assert el.verify(*counterexample_and_answer(kind)).mistakes[0].kind == kind


def test_a_wrong_rotation_is_shown_on_a_matrix_that_one_right_rotation_solves():
    a, values, vectors = counterexample_and_answer("wrong-rotation")
    assert (len(a), el.verify(a, values, vectors).ok) == (2, False)
