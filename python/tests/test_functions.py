import enum
import os
import signal
import threading
import time

import pytest

import grundy
from grundy import Game


@Game.from_moves
def kayles(n):
    for pins in (1, 2):
        for left in range(n - pins + 1):
            yield [left, n - pins - left]


@Game.from_moves
def wythoff(a, b):
    yield from ((x, b) for x in range(a))
    yield from ((a, y) for y in range(b))
    yield from ((a - k, b - k) for k in range(1, min(a, b) + 1))


@Game.from_moves
def flip(row):
    return [row[:i] + "--" + row[i + 2 :] for i in range(len(row)) if row[i : i + 2] == "++"]


@pytest.mark.parametrize("play", ["normal", "misere", "anti-sg", "every"])
def test_functions_agree_with_the_catalogue(play):
    for function, spans in [(kayles, [range(14)]), (wythoff, [range(9), range(12)])]:
        ours, theirs = (grundy.table(game, *spans, play=play) for game in (function, function.name))
        assert (ours.values == theirs.values).all()


def test_any_hashable_object_is_a_position():
    answer = grundy.solve(flip("++++") + Game("nim")(3), moves="all")
    assert (answer.value, answer.moves[0].changes[0].after) == (1, [2])
    assert grundy.solve(flip, "++++").moves[0].changes == [grundy.Change(0, "++++", ["+--+"])]
    assert "'--++'" in grundy.plot(flip, "++++").svg()
    assert grundy.solve(wythoff, (4, 5)).moves[0].changes[0].after == [(3, 5)]


def test_deep_games_and_conjectures():
    steps = Game.from_moves(lambda n: [n - k for k in (1, 2) if k <= n])
    assert grundy.solve(steps, 30_001).value == 1
    found = grundy.pattern(steps)
    assert (found.period, found.evidence) == (3, "conjectured")


def test_the_functions_own_exception_is_raised():
    with pytest.raises(ZeroDivisionError):
        grundy.solve(Game.from_moves(lambda n: [n - 1 + 0 // (n - 5)]), 9)
    for moves, part in [
        (lambda n: [n - 1], "start at 0"),
        (lambda n: None, "returned None"),
        (lambda n: [{n}], "hashable"),
        (lambda a, b: [a], "tuple"),
    ]:
        game = Game.from_moves(moves)
        with pytest.raises(grundy.InputError, match=part):
            grundy.solve(game, (2, 2) if part == "tuple" else 2)


@pytest.mark.parametrize("game", ["officers", Game.from_moves(lambda n: range(n))])
def test_other_threads_run_and_ctrl_c_stops_the_work(game):
    def interrupt():
        # This gets its turn only if the work has let go of the GIL.
        time.sleep(0.3)
        os.kill(os.getpid(), signal.SIGINT)

    # A job in the background starts with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        grundy.summary(game, range(10**9 if game == "officers" else 10**5), time=60)
    assert grundy.solve("nim", 1).winner == "first"


def test_a_function_gets_back_the_objects_that_it_gave():
    side = enum.IntEnum("Side", "A B")
    for flag in (True, side.A):
        game = Game.from_moves(lambda n, f, flag=flag: [(n - 1, f)] if n and f is flag else [])
        winners = [grundy.solve(game, 1, f).winner for f in (flag, 1, 1.0)]
        assert winners == ["first", "second", "second"]
        with pytest.raises(grundy.InputError, match="only be integers"):
            grundy.table(game, range(3), flag)


def test_a_position_with_lists_can_be_solved():
    @grundy.Game.from_moves
    def lone(xs: tuple[int, ...]):
        return [xs[1:]] if xs else []

    @grundy.Game.from_moves
    def first(xs: tuple[int, ...], n):
        return [(xs[1:], n)] if xs else []

    @grundy.Game.from_moves
    def last(n, xs: tuple[int, ...]):
        return [(n, xs[1:])] if xs else []

    for xs in [(), (3,), (3, 9), (3, 9, 1)]:
        for game, position in [(lone, xs), (first, (xs, 5)), (last, (5, xs))]:
            assert grundy.solve(game, position).value == len(xs) % 2
