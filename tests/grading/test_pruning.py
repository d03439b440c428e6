from solver_texts import JACOBI

from eigenlab.grading.process.protocol import Patch
from eigenlab.grading.repair.pruning import with_one_change_less

OLD = "def f(a, tol=1):\n    x = 1\n    y = 2\n    z = 3\n    return x"


def texts(new, **settings):
    patch = Patch({"mine.py": (OLD, new)}, settings)
    return [x.sources["mine.py"][1] for x in with_one_change_less(patch)]


def test_each_change_is_undone_alone():
    first, second = OLD.replace("x = 1", "x = 5"), OLD.replace("y = 2", "y = 6")
    assert texts(first.replace("y = 2", "y = 6")) == [second, first]


def test_a_changed_default_stays_since_the_text_does_not_set_it():
    tighter = OLD.replace("tol=1", "tol=0.1")
    assert texts(tighter.replace("z = 3", "z = 4"), tol=0.1) == [tighter]


def test_a_repair_raises_the_cap_and_leaves_a_tolerance_that_is_tight_enough(graded):
    text = JACOBI.replace("range(30)", "range(1)").replace("> tol", "> 1e-8")
    repair = graded(text.replace(", tol=1e-10", ""), repair=True).repair
    assert (repair.before.strip(), repair.after.strip()) == (
        "for sweep in range(1):",
        "for sweep in range(10):",
    )
