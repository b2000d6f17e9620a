"""What conditions and effects do to each figure."""

import pytest

from tests.rules.drawing import DRIVER, do, draw, take_turn
from wideturn.rules.combat.attacks import Blow, attack_check
from wideturn.rules.combat.defences import creature_cmd, defences
from wideturn.rules.engine.events import Acted
from wideturn.rules.model.attack import Attack, Energy
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.hazard import Hazard
from wideturn.rules.model.scene import Block
from wideturn.rules.model.terms import total
from wideturn.rules.turn.acts.casting import PlaceHazard

GOBLIN = {"ac": 16, "touch_ac": 13, "flat_footed_ac": 14, "cmd": 12, "reflex": 2}
SWORD, BOW = Attack(bonus=0, damage="5"), Attack(bonus=0, damage="5", range=60)
TEAM = {"propulsion": ["pulled"], "team_length": 1}


def effect(name, *modifiers, **more):
    fields = ("to", "value", "type", "only")
    return {
        "name": name,
        "modifiers": [dict(zip(fields, one, strict=False)) for one in modifiers],
        **more,
    }


def check(attack=SWORD, a=(), b=()):
    board = draw("a b", a=dict(a), b=GOBLIN | dict(b))
    return attack_check(board, Blow(board.thing("a"), attack, board.thing("b")))


def test_a_condition_is_stored_by_its_own_name():
    assert [one.value for one in Condition] == [one.name.lower() for one in Condition]


@pytest.mark.parametrize(
    ("figures", "melee", "ranged", "cmd"),
    [
        ({}, 16, 16, 12),
        ({"conditions": ["flat_footed"]}, 14, 14, 10),
        ({"conditions": ["stunned"]}, 12, 12, 8),
        ({"conditions": ["stunned", "blinded", "flat_footed"]}, 10, 10, 6),
        ({"conditions": ["paralyzed"]}, 5, 9, 1),
        ({"conditions": ["paralyzed", "helpless"], "hp": -1}, 5, 9, 1),
        ({"conditions": ["entangled", "held"]}, 14, 14, 10),
        ({"conditions": ["prone"]}, 12, 20, 8),
        ({"conditions": ["stunned"], "immune": ["Stunned"]}, 16, 16, 12),
        ({"effects": [effect("Shield", ("ac", 4, "Shield"))]}, 20, 20, 12),
        (
            {"effects": [effect("Dodge", ("ac", 1, "dodge"))], "conditions": ["flat_footed"]},
            14,
            14,
            10,
        ),
    ],
)
def test_her_defences(figures, melee, ranged, cmd):
    assert (check(b=figures).dc, check(BOW, b=figures).dc) == (melee, ranged)
    assert total(creature_cmd(draw("b", b=GOBLIN | figures).thing("b"))) == cmd


def test_only_the_highest_bonus_of_a_type_counts_and_each_term_is_named():
    effects = [
        effect("Bless", ("attack", 1, "morale")),
        effect("Heroism", ("attack", 2, "morale")),
        effect("Luck", ("attack", 5)),
        effect("luck ", ("attack", 1)),
        effect("Aim", ("attack", 3, None, "ranged")),
    ]
    found = check(a={"effects": effects, "conditions": ["shaken", "sickened"]})
    assert found.bonus[1:] == (("Heroism", 2), ("luck ", 1), ("Shaken", -2), ("Sickened", -2))


def test_a_shaken_driver_drives_and_defends_worse():
    board = draw(W={"speed": 5, "driver": {"conditions": ["shaken"]}})
    assert take_turn(board).told(Acted)[0].rolled.check.bonus == (
        ("Driving skill", 10),
        ("Shaken", -2),
    )
    assert (defences(board, board.thing("W")).ac, board.thing(DRIVER).speed_now) == (17, 30)


@pytest.mark.parametrize(
    ("speeds", "team", "expected"),
    [
        ((100, 25), [[("speed", 30)]] * 2, (160, 40)),
        ((100, 25), [[("speed", 30)], []], (100, 25)),
        ((90, 45), [[("speed", 30)]], (150, 75)),
        ((100, 50), [[("speed", -20)], []], (60, 30)),
    ],
)
def test_a_team_goes_by_its_slowest_puller(speeds, team, expected):
    pullers = [{"hp": 9, "effects": [effect("Spell", *own)]} for own in team]
    wagon = draw(
        W=TEAM | {"team": pullers, "max_speed": speeds[0], "acceleration": speeds[1]}
    ).thing("W")
    assert (wagon.top_speed, wagon.thrust) == expected


@pytest.mark.parametrize("condition", Condition)
def test_only_some_conditions_forbid_stepping_aside(condition):
    turn = take_turn(
        draw("o .\nW W\nW W", W={"speed": 5}, o={"conditions": [condition]}), avoid=["o"]
    )
    forbidding = "asleep confused dazed entangled flat_footed held helpless paralyzed prone stunned"
    may = condition not in forbidding.split()
    assert turn.contacts == [("o", "avoided" if may else "overrun")]


@pytest.mark.parametrize(
    ("victim", "lost"),
    [({}, 1), ({"reduction": ["1/slashing"]}, 0), ({"reduction": ["1/bludgeoning"]}, 1)],
)
def test_an_overrun_bludgeons(victim, lost):
    turn = take_turn(draw("o .\nW W\nW W", W={"speed": 5}, o={"cmd": 20, **victim}))
    assert turn["o"].hp == 50 - lost


def test_a_sudden_stop_is_no_attack():
    tough = {"reduction": ["10/—"], "immune": ["weapons"]}
    assert take_turn(draw("# #\nW W\nW W", W={"speed": 5, "driver": tough}))[DRIVER].hp == 49


@pytest.mark.parametrize(
    ("figures", "save", "lost"),
    [
        ({}, 20, 4),
        ({"evasion": "evasion"}, 20, 0),
        ({"evasion": "evasion"}, 1, 9),
        ({"evasion": "improved"}, 1, 4),
        ({"evasion": "improved", "conditions": ["paralyzed"]}, 20, 4),
        ({"immune": ["fire"]}, 1, 0),
        ({"vulnerable": ["fire"], "resist": {"fire": 5}}, 1, 8),
        ({"effects": [effect("Resist energy", resist={"fire": 7})], "resist": {"fire": 5}}, 1, 2),
    ],
)
def test_a_fire_meets_her_defences(figures, save, lost):
    fire = Hazard(dc=15, damage="9", energy=Energy.FIRE)
    turn = do(
        draw("a . b", b=figures), PlaceHazard("a", "Fire", Block(x=2, y=0), fire), save=[save]
    )
    assert turn["b"].hp == 50 - lost


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"effects": [effect("Odd", ("atack", 1))]}, '"to"'),
        ({"effects": [effect("Odd", ("will", 1, None, "melee"))]}, '"only"'),
        ({"effects": [effect("Odd", ("concealment", 120))]}, '"value"'),
        ({"effects": [effect("Odd", rounds=0)]}, '"rounds"'),
        ({"effects": [effect("Odd", round=1)]}, 'is it "rounds"'),
        ({"effects": [effect(str(n)) for n in range(21)]}, '"effects"'),
        ({"reduction": ["five"]}, '"reduction"'),
        ({"immune": ["poision"]}, '"immune"'),
        ({"resist": {"fier": 5}}, 'is it "fire"'),
        (
            {"attacks": [{"bonus": 1, "damage": "1", "routine": 1, "again": [0] * 10}] * 2},
            "20 blows",
        ),
    ],
)
def test_a_bad_figure_is_refused_by_name(fields, named):
    with pytest.raises(Refusal, match=named):
        draw("a", a=fields)
