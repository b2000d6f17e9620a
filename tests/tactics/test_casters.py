"""Tactics that cast, breathe and fly."""

import msgspec
from msgspec.structs import replace

from tests.rules.drawing import draw
from tests.rules.naval.sea import Sea, ship
from wideturn.library.spells import stock_power
from wideturn.rules.turn.acts.casting import Cast
from wideturn.rules.turn.game import apply, new_game
from wideturn.tactics.caster import best_power
from wideturn.tactics.propose import propose

US, THEM = {"side": "Us"}, {"side": "Them"}


def spell(name, **more):
    return msgspec.to_builtins(stock_power(name, 7, 4, 5, **more))


def game(picture, *spells, a=(), **others):
    own = US | {"initiative": 20, "tactic": "attack", "powers": [*map(spell, spells)]} | dict(a)
    return new_game(draw(picture, a=own, **others).scene())


def play(game):
    """The board after each deed of her turn, and the reasons."""
    reasons = []
    while (proposal := propose(game)).deed.names:
        reasons.append(proposal.reason)
        game = apply(game, proposal.deed, lambda _, roll: roll.dice.number).game
    return game.board, reasons


def test_she_catches_as_many_foes_as_she_can():
    board, reasons = play(
        game("a . . . . . . . . b c", "Magic missile", "Fireball", b=THEM, c=THEM)
    )
    assert reasons == ["casts Fireball at b, to catch 2 foes"]
    assert [board.thing(id).hp for id in "abc"] == [50, 43, 43]


MELEE = """
    . . . . . . . . . d . .
    a . . . . . . . e b f .
    . . . . . . . . . g . .
    . . . . . . . . . h . .
"""


def test_she_spares_her_friends_unless_she_is_reckless():
    crowd = dict.fromkeys("defg", THEM) | {"b": US, "h": THEM}
    careful = play(game(MELEE, "Fireball", **crowd))[0]
    reckless = play(game(MELEE, "Fireball", a={"reckless": True}, **crowd))[0]
    assert (careful.thing("b").hp, reckless.thing("b").hp) == (50, 43)


def test_she_heals_a_friend_who_is_down_and_no_one_who_is_well():
    down = US | {"hp": -2, "max_hp": 30}
    assert play(game("a b", "Cure light wounds", b=down))[0].thing("b").hp == 4
    assert play(game("a b", "Cure light wounds", b=US))[1] == []


def test_she_walls_off_a_pursuer():
    chaser = THEM | {"facing": "west", "speed": 50, "driver": THEM}
    deed = propose(game("a . . . . . . . . W W", "Wall of stone", W=chaser)).deed
    assert isinstance(deed, Cast)
    assert deed.at[0] == 6


def test_a_flyer_closes_through_the_air_and_breathes():
    breath = {"name": "Breath", "shape": "cone", "size": 15, "damage": "6d6", "recharge": "1d4"}
    drake = {"fly": 80, "altitude": 20, "powers": [breath]}
    board, reasons = play(game("a " + ". " * 14 + "b", a=drake, b=THEM))
    assert reasons == ["flies at b", "uses Breath at b"]
    assert (board.thing("a").altitude, board.thing("a").powers[0].ready_in) == (5, 2)


def test_a_spell_that_catches_only_the_horses_is_said_to_be_at_the_team():
    wagon = THEM | {"propulsion": ["pulled"], "team_length": 1, "team": [{"hp": 30}]}
    far = game("a . . W\n. . . W", "Magic missile", W=wagon | {"driver": None})
    assert propose(far).reason == "casts Magic missile at the team of W"


def test_a_boarder_does_not_burn_her_prize_for_a_foe_who_is_out_of_reach():
    sails = {
        "propulsion": ["air_current"],
        "parts": {"propulsion": {"kind": "sails", "max_hp": 50}},
    }
    ship = THEM | sails | {"driver": None}
    scene = game("a . . . . . . b\n" + "W " * 8, "Burning hands", b=THEM, W=ship).board.scene()
    aboard = tuple(replace(one, y=1, aboard="W") for one in scene.creatures)
    assert "Burning hands" not in propose(new_game(replace(scene, creatures=aboard))).reason


ARCHER = {"attacks": [{"bonus": 5, "damage": "1d6", "range": 100}], "conditions": ["frightened"]}


def test_the_frightened_run_and_do_not_shoot():
    board, reasons = play(game("b . a", a=ARCHER, b=THEM))
    assert (reasons, board.thing("a").x) == (["flees from b"], 14)


def test_one_who_is_cornered_fights():
    deck = {"driver": None} | THEM
    others = [
        {"id": "a", "x": 0, "y": 0, "hp": 9, "aboard": "W", "initiative": 9, "tactic": "attack"}
        | (US | ARCHER),
        {"id": "b", "x": 1, "y": 1, "hp": 9, "aboard": "W"} | THEM,
    ]
    _, reasons = play(new_game(draw("W W\nW W", W=deck, creatures=others).scene()))
    assert reasons[-1] == "shoots at b"


def test_a_monster_wastes_no_spell_on_one_too_mighty_for_it():
    def reasons(hit_dice):
        hero = THEM | {"hit_dice": hit_dice}
        return play(game("a . . b", "Cause fear", a={"npc": True}, b=hero))[1]

    assert "casts Cause fear at b" in reasons(5)
    assert "casts Cause fear at b" not in reasons(6)


def test_a_mounted_archer_rides_after_a_wagon_that_is_getting_away():
    bow = {"attacks": [{"bonus": 5, "damage": "1d6", "range": 100}], "mount": "h"}
    rider = {"id": "a", "x": 0, "y": 30, "hp": 9, "initiative": 9, "tactic": "attack"} | US | bow
    horse = {"id": "h", "x": 0, "y": 30, "hp": 15, "size": "large", "speed": 50}
    board = draw(W=THEM | {"speed": 50, "driver": THEM}, creatures=[rider, horse])
    assert play(new_game(board.scene()))[1][0] == "rides after W"


def test_she_wastes_no_ray_on_a_hull():
    mage = {"id": "m", "aboard": "A", "initiative": 30, "powers": [spell("Scorching ray")]}
    sea = Sea(ship("A", 0, 0), ship("B", 1, 0), hands=[mage])
    assert not Cast("m", sea["m"].powers[0], targets=("B",)).why_not(sea.board, sea.game.clock)
    assert best_power(sea.board, sea.game.clock, sea["m"], [sea["B"]]) is None
