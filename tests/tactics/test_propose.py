"""Whole turns, played through the game."""

import pytest

from tests.rules.drawing import draw
from tests.tactics.runs import block, reach
from wideturn.rules.collision.resting import Rest
from wideturn.rules.driving.actions import Action, Declaration
from wideturn.rules.driving.path import Path
from wideturn.rules.engine.events import Attacked
from wideturn.rules.engine.happenings import WentOver
from wideturn.rules.engine.questions import Roll
from wideturn.rules.turn.acts.attacking import Strike
from wideturn.rules.turn.deeds import Drive, EndTurn
from wideturn.rules.turn.game import answer, apply, new_game
from wideturn.tactics.outline import outline
from wideturn.tactics.propose import propose, respond
from wideturn.tactics.search import cache

SWORD = {"name": "Sword", "bonus": 5, "damage": "1d8"}
BOW = {"name": "Bow", "bonus": 5, "damage": "1d4", "range": 60}
HERO = {"side": "Heroes"}
DONE = "has nothing more worth doing this turn"
SLOW = {"max_speed": 30, "acceleration": 15}
HORSE = {"propulsion": ["pulled"], "team_length": 1, "team": [{"hp": 90}]}


def bandit(tactic="attack", *attacks, **fields):
    own = {"side": "Bandits", "npc": True, "initiative": 20, "tactic": tactic}
    return own | {"attacks": attacks or [SWORD]} | fields


def start(picture, **scene):
    return new_game(draw(picture, **scene).scene())


def lucky(board, question):
    """A d20 shows 15, and every other die 1."""
    if isinstance(question, Roll):
        return 15 if question.dice.sides == 20 else question.dice.number
    return respond(board, question)


def turn(game):
    """The game after it, and the reasons given."""
    serial, reasons = game.clock.serial, []
    while game.clock.serial == serial:
        proposal = propose(game)
        played = apply(game, proposal.deed if proposal else EndTurn(), lucky)
        assert not any(isinstance(e, WentOver) for e in played[1])
        game = played.game
        reasons += [proposal.reason] if proposal else []
    return game, reasons


def test_she_goes_for_the_nearest_foe_and_leaves_bystanders_be():
    game, reasons = turn(start("b . . . . . g x . . a", g=bandit(), a=HERO, b=HERO))
    assert reasons == ["closes on a", "strikes at a", DONE]
    assert [game.board.things[id].hp for id in "abx"] == [49, 50, 50]


def test_she_takes_the_better_of_the_attacks_that_reach():
    def weapon(picture):
        return propose(start(picture, g=bandit("attack", BOW, SWORD), a=HERO)).deed.attack.name

    assert (weapon("g a"), weapon(f"g {'. ' * 14}a")) == ("Sword", "Bow")


def test_she_steps_up_to_a_near_foe_if_she_hits_harder_than_she_shoots():
    def reasons(*attacks):
        return turn(start("g . . . a", g=bandit("attack", *attacks), a=HERO))[1][:-1]

    assert reasons(SWORD, BOW) == ["closes on a", "strikes at a"]
    assert reasons(SWORD, BOW | {"damage": "2d8"}) == ["shoots at a"]
    assert reasons(BOW | {"increments": 5}) == ["aims a throw at a"]


def test_she_leaves_a_loose_horse_alone():
    horse = HERO | {"kind": "horse", "initiative": None}
    _, reasons = turn(start("g h . . a", g=bandit("attack", BOW), h=horse, a=HERO))
    assert reasons[0] == "shoots at a"


def test_a_flyer_makes_no_move_of_what_her_first_has_left_over():
    flyer = bandit(fly=80, altitude=30)
    _, reasons = turn(start(". g\n" + ". .\n" * 60 + "a .", g=flyer, a=HERO | {"x": -40}))
    assert reasons == ["flies at a", "flies at a", DONE]


def test_she_neither_shoots_nor_walks_through_a_wall():
    wall = [block("wall", 1, -8, 1, 17)]
    game, reasons = turn(start("g . a", g=bandit("attack", BOW), a=HERO, objects=wall))
    assert reasons == ["closes on a", "closes on a", DONE]
    for _ in range(2):
        game, reasons = turn(game)
    assert reasons[-2:] == ["shoots at a", DONE]


def test_one_in_ambush_shows_herself_to_shoot_at_the_team():
    picture = "W . . . g\nW . . . .\nW . . . ."
    game, reasons = turn(start(picture, g=bandit("attack_team", BOW, hidden=True), W=HERO | HORSE))
    assert reasons == ["springs the ambush", "shoots at the team of W", DONE]
    assert (game.board.things["W"].team[0].hp, game.board.things["g"].hidden) == (89, False)


def test_a_boarder_seizes_the_reins_and_pulls_up():
    wagon = HERO | SLOW | {"speed": 5, "tactic": reach(0, -40), "max_speed": 5}
    game = start("W W . .\nW W . .\nW W . .\nW W . g", g=bandit("board", acrobatics=5), W=wagon)
    said = []
    for _ in range(7):
        game, reasons = turn(game)
        said += reasons
    assert said[0] == "boards W"
    assert "fights for control of W" in said
    wagon = game.board.things["W"]
    assert (wagon.driver, wagon.side, wagon.speed) == ("g", "Bandits", 0)


def test_nobody_tries_a_leap_that_is_likely_to_fail():
    game = start("W W g\nW W .", g=bandit("board", acrobatics=-5), W=HERO | {"speed": 100})
    assert turn(game)[0].board.things["g"].aboard is None


def test_a_passenger_takes_loose_reins():
    rider = {"id": "g", "x": 1, "y": 1, "hp": 5, "aboard": "W", "driving": 10, **bandit()}
    game, _ = turn(start("W W\nW W", W={"driver": None}, creatures=[rider]))
    assert game.board.things["W"].driver == "g"


@pytest.mark.parametrize(("speed", "shoots"), [(30, True), (0, False)])
def test_a_driver_shoots_if_driving_leaves_her_the_action(speed, shoots):
    wagon = HERO | SLOW | {"speed": speed, "tactic": reach(0, -30), "driver": {"attacks": [BOW]}}
    _, reasons = turn(start("W W . . g\nW W . . .", W=wagon, g=bandit(initiative=None)))
    assert ("shoots at g" in reasons) == shoots


def test_a_driver_who_has_attacked_is_not_told_to_speed_up():
    wagon = HERO | SLOW | {"speed": 15, "tactic": reach(0, -30), "driver": {"attacks": [BOW]}}
    game = start("W W . . g\nW W . . .", W=wagon, g=bandit(initiative=None))
    assert propose(game).deed.declared.action == "accelerate"
    shot = Strike("W's driver", "g", game.board.things["W's driver"].attacks[0])
    assert propose(apply(game, shot, lucky).game).deed.declared.action == "keep_going"


def test_a_hidden_foe_is_not_there():
    assert propose(start("g a", g=bandit(), a=HERO | {"hidden": True})).deed == EndTurn()


@pytest.mark.parametrize(("npc", "knows"), [(True, True), (False, False)])
def test_only_the_gms_pieces_know_of_a_hidden_ally(npc, knows):
    def end(*lurkers):
        wagon = HERO | SLOW | {"speed": 30, "npc": npc, "tactic": reach(0, -30)}
        return propose(start("W\nW", W=wagon, creatures=lurkers)).course

    assert (end({"id": "a", "x": 0, "y": -3, "hp": 5, "hidden": True, **HERO}) != end()) == knows


def test_a_move_is_the_same_when_each_answer_comes_from_a_new_process():
    game = start(
        "# #\n. .\n. .\n. .\n. .\nW W\nW W", W=SLOW | {"speed": 15, "tactic": reach(6, -9)}
    )
    proposal = propose(game)
    played = apply(game, proposal.deed)
    while question := played.question:
        cache.forget()
        assert propose(played.game) is None
        played = answer(played.game, question, lucky(played.board, question))
    assert played.board.things["W"].pose == proposal.end


def test_a_tactic_settles_where_its_crashed_wide_turn_comes_to_rest():
    wagon = SLOW | {"speed": 15, "tactic": reach(9, -3)}
    game = start("W\nW\nW", W=wagon, objects=[block("rock", 2, -3)], options={"wide_turns": True})

    def oracle(board, question):
        if isinstance(question, Path):
            return {"steps": ["turn_right"]}
        return None if isinstance(question, Rest) else lucky(board, question)

    played = apply(game, Drive(Declaration(vehicle="W", action=Action.TURN)), oracle)
    assert respond(played.board, played.question) == played.question.places[0]


def test_a_hint_comes_from_the_goal_and_stops_at_the_result():
    area = {"x": 0, "y": -3}
    game = start("W W\nW W", W=SLOW, objective={"kind": "reach", "area": area})
    assert propose(game) is None
    hint = propose(game, hint=True)
    assert isinstance(hint.deed, Drive)
    played = apply(game, hint.deed, lambda b, q: lucky(b, q) or respond(b, q, hint=True))
    assert played.game.clock.is_over
    assert propose(played.game, hint=True) is None


def test_a_shared_turn_is_left_open_for_those_who_are_not_played():
    pair = {"g": bandit(group="Gang"), "h": bandit(None, group="Gang")}
    game = start("g a h", a=HERO, **pair)
    assert propose(game, ids=["h"]) is None
    assert propose(game, ids=["h"], hint=True).who == "h"
    assert propose(apply(game, propose(game).deed, lucky).game) is None


def test_one_with_a_tactic_strikes_at_a_vehicle_that_runs_her_down():
    wagon = HERO | {"speed": 30, "initiative": 30, "tactic": reach(0, -30, temper="reckless")}
    walls = [block("west", -1, -40, 1, 50), block("east", 2, -40, 1, 50)]
    game = start("g .\nW W\nW W", W=wagon | SLOW, g=bandit(conditions=["prone"]), objects=walls)
    played = apply(game, propose(game).deed, lucky)
    assert [e.target for e in played.events if isinstance(e, Attacked)] == ["W's driver"]


@pytest.mark.parametrize(
    ("attack", "part"),
    [
        (BOW | {"damage": "1d8+2"}, None),
        (BOW | {"damage": "3d6", "energy": "fire"}, "hull"),
        (BOW | {"damage": "3d8", "siege": True}, "hull"),
    ],
)
def test_she_shoots_at_a_hull_only_with_what_gets_through(attack, part):
    ship = {"side": "Heroes", "driver": None}
    game = start("g . . W\n. . . W", g=bandit("attack", attack, speed=0), W=ship)
    assert getattr(propose(game).deed, "part", None) == part


def test_those_who_find_no_room_beside_a_foe_queue_up_and_the_rest_surround_her():
    mob = [
        {"id": f"m{n}", "x": 4 + n // 4, "y": n % 4, **bandit(group="Mob", hp=9)} for n in range(12)
    ]
    game, _ = turn(start("a", a=HERO | {"hp": 500}, creatures=mob))
    places = [(one.x, one.y) for id, one in game.board.things.items() if id != "a"]
    assert len(set(places)) == 12
    assert sorted(max(abs(x), abs(y)) for x, y in places) == [1] * 8 + [2] * 4


def test_a_proposal_tells_the_whole_turn_and_of_a_group_its_first_two():
    def told(game):
        return outline(game, propose(game), propose).text

    assert told(start("g . . a", g=bandit(), a=HERO)) == "g closes on a, then strikes at a."
    gang = {id: bandit("attack", BOW, group="Gang") for id in "ghij"}
    game = start("g h i j . . a", a=HERO, **gang)
    assert told(game) == "g shoots at a. h shoots at a. 2 more follow."
    gang = {id: bandit(name="Brigand of the moor", group="Gang") for id in "gh"}
    game = start("g h . . a", a=HERO, **gang)
    assert told(game) == "Brigand of the moor closes on a, then strikes at a. 1 more follows."


def test_a_racer_on_her_last_lap_keeps_no_room_for_another():
    racer = {"tactic": {"kind": "race"}, "initiative": 9, "speed": 75, "driver": {"driving": 22}}
    line = {"x": -3, "y": -30, "width": 8, "facing": "north"}
    game = new_game(draw(W=racer, race=line).scene())
    assert propose(game).reason == "speeds up to 100 ft for the finish line"


@pytest.mark.parametrize(
    ("picture", "wagon", "why"),
    [
        ("W g", HERO, "cannot board W: it is full, until someone falls or gets off"),
        (
            "W W g",
            HERO | {"speed": 100},
            "does not leap aboard W: at DC 25 (For the gap +5; Speeds 100 ft apart +20), a miss is "
            "likely",
        ),
        (
            "W W g",
            {"side": "Bandits", "driver": bandit("board", initiative=1)},
            "has no need to board W: W's driver is driving it",
        ),
    ],
)
def test_a_boarder_who_stays_off_says_why(picture, wagon, why):
    game = start(picture, g=bandit("board"), W=wagon)
    assert outline(game, propose(game), propose).text.endswith(f". g {why}.")
