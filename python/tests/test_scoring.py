import pytest

import grundy
from grundy import Game

ROW = (3, 9, 1, 2)
RULES = """
play score
param xs = [3, 9, 1, 2]
start() = row(0, len(xs))
game row(i, j):
    move row(i + 1, j)  if i < j  gains xs[i]
    move row(i, j - 1)  if i < j  gains xs[j - 1]
"""


@Game.from_scores
def ends(i, j):
    if i < j:
        yield (i + 1, j), ROW[i]
        yield (i, j - 1), ROW[j - 1]


def test_a_function_scores_as_the_rules_do():
    for answer in (grundy.solve(ends, 0, 4), grundy.solve(Game.from_rules(RULES))):
        assert (answer.score, answer.first_total, answer.second_total) == (7, 11, 4)
        assert [move.gain for move in answer.line] == [2, 3, 9, 1]
    assert grundy.solve(ends, 0, 4, moves=0).line is None


def test_again_sides_and_endings():
    keep = Game.from_scores(lambda n: [(n - 1, 10**30, True)] if n else [])
    assert grundy.table(keep, range(3)).values.tolist() == [0, 10**30, 2 * 10**30]
    paid = Game.from_scores(
        lambda n: [(n - 1, 0)] if n else [], lambda n: [], ends_with=lambda n: n
    )
    assert [grundy.solve(paid, 5, first=side).score for side in ("left", "right")] == [4, -5]


def test_batches_and_checks():
    found = grundy.batch(Game.from_rules(RULES), "3 10 100 10  1 4", "[xs]")
    assert (found.scores, found.winners, found.moves) == ([-80, 4], ["second", "first"], [])
    ones = Game.from_rules("play score; move heap(n - 1) gains 1")
    assert grundy.check(ones, score="n % 2").evidence == "proved"
    assert grundy.check(ones, score="n").counterexample.position == 2


def test_a_move_needs_its_gain():
    with pytest.raises(grundy.InputError, match="option, gain"):
        grundy.solve(Game.from_scores(lambda n: [n - 1] if n else []), 3)
