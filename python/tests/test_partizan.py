import pickle
from fractions import Fraction

import pytest

import grundy
from grundy import Game, Value


def test_values_are_a_partly_ordered_group():
    up, star, switch = Value("^"), Value("*"), Value("{2|-1}")
    assert up + up + star == Value.from_options([0], [up]) == 2 * up - star
    assert switch + switch == 1 and 1 - switch == switch
    assert 0 < up < Fraction(1, 1024) and not star <= 0 and not star >= 0
    assert star.is_confused_with(0) and not up.is_confused_with(0)
    assert {Value("{0|1}"), Fraction(1, 2), Value("2/4")} == {Fraction(1, 2)}
    assert len({up, Value("{0|*}"), -up}) == 2
    assert pickle.loads(pickle.dumps(switch)) == switch


def test_measures():
    game = Value("{3||2|1}")
    assert (game.left_stop, game.right_stop) == (3, 2)
    assert (game.mean, game.temperature) == (Fraction(9, 4), Fraction(3, 4))
    assert (game.left, game.right, game.outcome) == ([3], [Value("{2|1}")], "L")
    assert game.cooled(1) == Fraction(9, 4)
    assert Value("{0|^}").atomic_weight == 2 and game.atomic_weight is None
    assert "<svg" in game._repr_html_()


def test_bad_values_are_refused():
    for bad in ("{1|", Fraction(1, 3), 0.5):
        with pytest.raises(grundy.InputError):
            Value(bad)
    with pytest.raises(TypeError):
        Value(1) + "1"


def test_two_functions_agree_with_the_catalogue():
    def taking(*amounts):
        return lambda n: [n - take for take in amounts if take <= n]

    own, known = Game.from_moves(taking(1, 3), taking(2, 3)), Game("subtract:1,3/2,3")
    for outcomes in (False, True):
        tables = (grundy.table(game, range(12), outcomes=outcomes) for game in (own, known))
        assert next(tables).values.tolist() == next(tables).values.tolist()
    answer = grundy.solve(own(2) + Game("nim")(1) + Game("value")(Value("-1/2")), first="right")
    assert (answer.value, answer.outcome) == (Value("{1/2*|-1/2*}"), "N")
    assert (answer.first, answer.winner, answer.moves[0].changes[0].after) == (
        "right",
        "first",
        [0],
    )
    assert grundy.count(own, range(10)).outcomes == {"L": 7, "R": 0, "N": 2, "P": 1}
