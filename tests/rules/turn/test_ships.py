from itertools import product

import pytest

from tests.rules.drawing import draw, take_turn, tame
from tests.rules.playing import Encounter
from wideturn.rules.combat.broadsides import bears
from wideturn.rules.driving.actions import Action, Declaration
from wideturn.rules.engine.events import Attacked, Hurt
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import Facing, Rect
from wideturn.rules.model.siege import Bank, Engine, Side
from wideturn.rules.resolve import Job, resolve_job
from wideturn.rules.turn.acts.ships import CutFree, Fire, Grapple
from wideturn.rules.turn.deeds import Drive

ABREAST = """
    W W . . . X X
    W W . . . X X
    W W . . . X X
"""
BANK = {"kind": "light_ballista", "count": 3, "side": "starboard", "bonus": 10}


def ships(picture=ABREAST, W=(), X=(), **more):
    ship = {"travels": "water", "max_hp": 500, "hardness": 5, "crew": 4}
    own = ship | {"side": "Navy", "initiative": 9, "banks": [BANK]} | dict(W)
    return Encounter(
        picture, W=own, X=ship | {"side": "Pirates"} | dict(X), terrain="water", **more
    )


@pytest.mark.parametrize("facing", list(Facing))
@pytest.mark.parametrize("side", [side for side in Side if side is not Side.AMIDSHIPS])
def test_a_bank_bears_within_45_degrees_of_some_part_of_its_side(facing, side):
    ship = draw("W W\nW W\nW W", W={"facing": facing}).thing("W")
    bank, (dx, dy) = Bank(kind=Engine.CANNON, side=side), side.outward(facing).vector
    hull = [(x, y) for x in range(2) for y in range(3)]
    edge = [(x, y) for x, y in hull if (x + dx, y + dy) not in hull]
    for x, y in product(range(-5, 7), repeat=2):
        offsets = [
            ((x - ex) * dx + (y - ey) * dy, (x - ex) * dy + (y - ey) * dx) for ex, ey in edge
        ]
        assert bears(ship, bank, Rect(x, y)) == any(out >= max(abs(by), 1) for out, by in offsets)


def test_one_square_in_the_arc_is_enough():
    ship, bank = draw().thing("W"), Bank(kind=Engine.CANNON, side=Side.STARBOARD)
    assert [bears(ship, bank, Rect(0, -5, width, 1)) for width in (6, 7)] == [False, True]


def test_each_engine_rolls_and_a_1_breaks_it():
    game = ships().do(Fire("W", 0, "X"), 1, 10, 12, 19, 10, 30)
    assert [shot.rolled.success for shot in game.told(Attacked)] == [False, True, True]
    assert game["X"].hp == 500 - (12 - 5) - (30 - 5)
    assert game["W"].banks[0].broken == 1


def test_a_broken_engine_takes_2_off_the_roll_and_the_damage():
    game = ships(W={"banks": [BANK | {"count": 1, "broken": 1}]}).do(Fire("W", 0, "X"), 10, 12)
    assert (game.told(Attacked)[0].rolled.total, game["X"].hp) == (18, 495)


@pytest.mark.parametrize(
    ("kind", "rounds"),
    [("light_ballista", 2), ("cannon", 4), ("heavy_ballista", 5), ("fiends_mouth_cannon", 4)],
)
def test_it_then_spends_its_rounds_loading(kind, rounds):
    game = ships(W={"banks": [BANK | {"kind": kind}]}).do(Fire("W", 0, "X"))
    for _ in range(rounds + 1):
        with pytest.raises(Refusal, match="ready in"):
            game.do(Fire("W", 0, "X"))
        game.turns(3)
    assert game.do(Fire("W", 0, "X")).game.clock.round == rounds + 2


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"kind": "warship"}, "under oars"),
        ({"banks": [BANK | {"side": "port"}]}, "outside its arc"),
        ({"banks": []}, "no such bank"),
        ({"initiative": -1}, "not that vehicle's turn"),
        ({"hp": 0}, "wrecked"),
    ],
)
def test_a_shot_is_refused(fields, cause):
    with pytest.raises(Refusal, match=cause):
        ships(W=fields).do(Fire("W", 0, "X"))


def test_the_turn_outlasts_the_move_while_a_bank_bears():
    far = {"x": 30}
    assert ships(W={"speed": 5}, X=far).drive().turn == "W"
    assert ships(W={"speed": 5, "banks": []}, X=far).drive().turn == "X"


def test_a_grapple_draws_them_together_and_halts_both_with_nobody_thrown():
    game = ships(W={"speed": 30}, X={"speed": 60}).do(Grapple("W", "X"), 10)
    assert (game.at("W"), game.at("W's driver"), game.at("X")) == ((3, 0), (3, 0), (5, 0))
    assert (game["W"].speed, game["X"].speed, game.told(Hurt)) == (0, 0, [])
    game.turns(2)
    with pytest.raises(Refusal, match="It is grappled"):
        game.drive("accelerate")


def test_a_grapple_is_tried_once_a_turn_and_within_30_ft():
    game = ships().do(Grapple("W", "X"), 9)
    assert game["X"].lashed_to == ()
    with pytest.raises(Refusal, match="later turn"):
        game.do(Grapple("W", "X"))
    assert ships(X={"x": 7}).do(Grapple("W", "X"))["X"].lashed_to == ("W",)
    with pytest.raises(Refusal, match="more than 30 ft"):
        ships(X={"x": 8}).do(Grapple("W", "X"))


def test_it_is_drawn_to_where_there_is_room():
    game = ships(ground=[{"x": 4, "y": -9, "height": 20, "kind": "sand"}]).do(Grapple("W", "X"))
    assert game.at("W") == (7, 0)


@pytest.mark.parametrize(("die", "lashed"), [(13, ("X",)), (14, ())])
def test_cutting_free_is_the_same_roll_at_minus_4(die, lashed):
    assert ships(X={"lashed_to": ["W"]}).do(CutFree("W", "X"), die)["W"].lashed_to == lashed


@pytest.mark.parametrize("fields", [{"hp": 0}, {"lashed_to": []}, {"x": 20}])
def test_a_wreck_or_the_gm_parts_them(fields):
    game = ships(X={"lashed_to": ["W"]}).edit("X", **fields)
    assert game["W"].lashed_to == game["X"].lashed_to == ()


def test_a_push_parts_them():
    picture = "X . . Y\nW W . .\nW W . .\nW W . .\nW W . ."
    turn = take_turn(draw(picture, W={"speed": 5}, X={"lashed_to": ["Y"]}), bull_rush=True)
    assert turn["X"].y < 0
    assert turn["X"].lashed_to == turn["Y"].lashed_to == ()


def test_an_order_fires_a_bank_on_anyones_turn():
    deed = {"type": "fire", "id": "W", "bank": 0, "target": "X"}
    order = {"deed": deed, "rolls": {"attack": [1, 2, 3], "damage": [9, 9]}}
    result = resolve_job(Job(ships(W={"initiative": -1}).board.scene(), order), tame)
    assert [check.total for check in result.checks] == [11, 12, 13]
    assert result.scene.vehicles[1].hp == 492


def test_a_bank_needs_a_crew_or_a_gunner():
    with pytest.raises(Refusal, match="no crew, and no gunner"):
        ships(W={"crew": 0}).do(Fire("W", 0, "X"))
    manned = {"crew": 0, "banks": [BANK | {"gunner": "W's driver"}]}
    assert len(ships(W=manned).do(Fire("W", 0, "X")).told(Attacked)) == 3


def test_a_galley_that_has_fired_cannot_take_to_its_oars():
    speeds = {"max_speed": 60, "acceleration": 30}
    modes = [
        {"name": name, "propulsion": [by], **speeds}
        for name, by in (("Sails", "air_current"), ("Oars", "pushed"))
    ]
    game = ships(W={"kind": "galley", "modes": modes, "propulsion": ["air_current"]})
    rowing = Drive(Declaration(vehicle="W", action=Action.ACCELERATE, mode="Oars"))
    with pytest.raises(Refusal, match="fired this turn"):
        game.do(Fire("W", 0, "X")).do(rowing)


@pytest.mark.parametrize(("die", "count", "hp"), [(5, 1, 44), (6, 2, 50)])
def test_a_broken_cannon_misfires_on_5_and_explodes(die, count, hp):
    cannons = BANK | {"kind": "cannon", "count": 2, "broken": 1, "bonus": 30}
    game = ships(W={"banks": [cannons]}).do(Fire("W", 0, "X"), die)
    assert game.told(Attacked)[0].hit is (die > 5)
    assert (game["W"].banks[0].count, game["W's driver"].hp) == (count, hp)
