import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import eigenlab as el
from eigenlab.grading.trials import Clock

OTHER_LANGUAGES = Path(__file__).parents[2] / "examples" / "other_languages"
RIGHT = "import eigenlab\ndef solve(a):\n    return eigenlab.eigen(a)\n"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs a memory cap")


@pytest.mark.parametrize(
    ("body", "evidence"),
    [
        ("raise ValueError('no')", "line 3 with ValueError: no"),
        ("sys.exit(3)", "SystemExit"),
        ("os._exit(3)", "exit status 3"),
        ("os.abort()", "ended its process"),
        ("input()", "asks for input"),
        ("return None", "returns nothing"),
        ("return 'done', object()", "shaped like an answer"),
        ("return solve(a)", "RecursionError"),
        ("while print('x' * 999) is None: pass\n    return a", "had not returned"),
        pytest.param("return bytearray(3 << 30)", "MemoryError", marks=on_linux),
    ],
)
def test_a_solver_that_misbehaves_gives_a_finding(body, evidence, saved):
    path = saved(f"import os, sys\ndef solve(a):\n    {body}\n", "mine.py")
    result = el.grade(f"{path}:solve", timeout=0.2 if "while" in body else 30, repair=False)
    assert not result.ok
    assert evidence in " ".join(str(result).split())


@pytest.mark.parametrize(
    "demo",
    ["print(solve([[1]]))", "n = int(input())", "raise SystemExit", "while True: pass",
     "if __name__ == '__main__':\n    import os; os._exit(1)"],
)  # fmt: skip
def test_a_demonstration_at_import_does_no_harm(demo, saved, capfd):
    assert el.grade(f"{saved(RIGHT + demo, 'mine.py')}:solve").ok
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("source", "message"),
    [("def solve(:", "invalid syntax"),
     ("import absent\ndef solve(a): return absent.eig(a)", "absent"),
     ("def other(a): pass", "one of: other")],
)  # fmt: skip
def test_a_file_that_cannot_be_loaded_is_not_run(source, message, saved):
    result = el.grade(f"{saved(source, 'mine.py')}:solve")
    assert (result.verdict, message in result.interface) == ("not-run", True)


def test_a_function_that_has_no_file_as_in_a_notebook():
    cell = {"__name__": "__main__"}
    exec(RIGHT, cell)
    assert el.grade(cell["solve"]).ok


HANGS_WITH_A_CHILD = """
import os, subprocess, sys
def solve(a):
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(99)"])
    with open(__file__ + ".pids", "a") as file:
        print(os.getpid(), child.pid, file=file)
    while True: pass
"""


def eventually(condition):
    return any(condition() or time.sleep(0.05) for _ in range(400))


def all_have_ended(pids):
    def has_ended(pid):
        try:
            return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return eventually(lambda: all(map(has_ended, pids.read_text().split())))


def test_no_process_is_left_behind(saved):
    path = saved(HANGS_WITH_A_CHILD, "mine.py")
    assert el.grade(f"{path}:solve", timeout=2).mistakes[0].kind == "hang"
    assert all_have_ended(Path(f"{path}.pids"))


@pytest.mark.parametrize(
    "how", ["SIGTERM"] if os.name == "nt" else ["SIGINT", "SIGTERM", "SIGKILL"]
)
def test_nor_when_the_grader_itself_is_stopped(how, saved):
    path = saved(HANGS_WITH_A_CHILD, "mine.py")
    program = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
    program += "import eigenlab.__main__"
    pids, command = Path(f"{path}.pids"), [sys.executable, "-c", program, "grade", path]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as grader:
        assert eventually(lambda: pids.exists() and pids.read_text())
        grader.send_signal(getattr(signal, how))
        assert grader.stderr.read() == b""
    assert all_have_ended(pids)


PROGRAM = """
import sys
m, n, *entries = map(float, sys.stdin.read().split())
print("reading a matrix of order", n)
"""


@pytest.mark.parametrize(
    ("ending", "evidence"),
    [("sys.exit('oh dear')", 'exit status 1 and said "oh dear"'), ("", "no line of numbers"),
     ("while True: print(1)", "had not returned")],
)  # fmt: skip
def test_a_program_that_fails_gives_a_finding(ending, evidence, saved):
    command = f'"{sys.executable}" -S "{saved(PROGRAM + ending, "my program.py")}"'
    result = el.grade(command=command, timeout=0.1 if "while" in ending else 1)
    assert evidence in " ".join(str(result).split())


def test_a_program_with_a_mistake_is_diagnosed(saved):
    ending = """
import eigenlab
values, vectors = eigenlab.eigen([entries[i:i + int(n)] for i in range(0, len(entries), int(n))])
for row in values[::-1], *vectors:
    print(*row)
"""
    command = f'"{sys.executable}" "{saved(PROGRAM + ending, "my program.py")}"'
    assert el.grade(command=command).mistakes[0].kind == "mispaired"


def needs(program):
    is_absent = not shutil.which(program) and (os.name == "nt" or not os.environ.get("CI"))
    return pytest.mark.skipif(is_absent, reason=f"no {program}")


@needs("cc")
def test_the_c_example(tmp_path):
    program = tmp_path / "jacobi"
    subprocess.run(["cc", OTHER_LANGUAGES / "jacobi.c", "-o", program, "-lm"], check=True)
    assert el.grade(command=shlex.quote(str(program)), level="lapack").ok


@needs("Rscript")
def test_the_r_example():
    script = str(OTHER_LANGUAGES / "jacobi.R")
    result = el.grade(command=shlex.join(["Rscript", "--default-packages=base", script]))
    assert (result.ok, result.mistakes) == (True, ())


def test_one_instant_answer_does_not_make_the_usual_time_a_hang():
    clock = Clock(timeout=8, total=45, paces=[0.3, 0.25, 0.3, 1e-6])
    assert clock.limit(3, effort=1, is_patient=False) > 0.3
