import subprocess
import sys
from functools import reduce
from operator import xor

import pytest

import grundy


def test_an_emitted_program_passes_the_tests(tmp_path):
    game = grundy.Game("bash", M=range(1, 50))
    made = grundy.tests(game, range(10**18), read="{n M}", say="Yes,No", files=2, out=tmp_path)
    emitted = grundy.emit("bash", "{n M}", say=["Yes", "No"], language="python")
    assert emitted.evidence == "proved" and min(made.first_wins, made.second_wins) > 60
    for number, file in enumerate(made.files, 1):
        assert (tmp_path / f"{number}.in").read_text() == file.input
        command = [sys.executable, "-c", emitted.code]
        assert subprocess.check_output(command, input=file.input, text=True) == file.answers


def test_stress_takes_a_function_or_a_command():
    def nim(text):
        return "first" if reduce(xor, map(int, text.split()[1:])) else "second"

    assert grundy.stress("nim", range(1, 10**9), program=nim, read="[n]", random=50).holds
    wrong = grundy.stress("anti-nim", range(1, 10**9), program=nim, read="[n]", random=50)
    assert (wrong.counterexample.input, wrong.counterexample.got) == ("1\n1\n", "first")
    crashed = grundy.stress("nim", range(3), program=[sys.executable, "-c", "exit(4)"])
    assert "crash" in crashed.counterexample.got
    with pytest.raises(ZeroDivisionError):
        grundy.stress("nim", range(3), program=lambda text: 1 / 0)


def test_copies_modulo_a_number():
    counted = grundy.count("bash:1", range(1, 10), copies=10**18, mod=1000)
    assert (counted.losing, counted.total) == (1, 1)
