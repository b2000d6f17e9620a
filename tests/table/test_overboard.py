"""A missed leap at sea, and the way back aboard."""

from wideturn.rules.turn.acts.walking import StandUp, Walk
from wideturn.table.views.labels import effect, label


def test_a_miss_between_touching_ships_ends_beside_her_own_and_says_why(table):
    ship = {"travels": "water", "driver": None}
    jumper = {"id": "a", "x": 4, "y": 7, "aboard": "V", "hp": 50, "initiative": 30}
    hulls = "V V V V V W W W W W\n" * 15
    night = table(hulls, V=ship, W=ship | {"speed": 20}, creatures=[jumper], terrain="water")
    night.dice += [1]
    night.gm.do("walk", id="a", x=5, y=7)
    assert (night["a"].x, night["a"].prone) == (-1, True)
    assert "(the nearest open water is 25 ft away) and flounders" in night.gm.told[-1]
    assert label(night.state.board, StandUp("a")) == "Stop floundering"
    assert "no Swim or Climb" in effect(night.state.board, night.state.game.clock, Walk("a", 0, 7))
    night.gm.do("give_turn", turn="a")
    night.gm.do("walk", id="a", x=0, y=7)
    assert "a climbs aboard V, with no Swim or Climb check." in night.gm.told[-1]
