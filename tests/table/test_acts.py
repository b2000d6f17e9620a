"""Each act is one rule and one label."""

import msgspec
import pytest

from tests.rules.naval.sea import BALLISTAE, Sea, ship
from tests.rules.playing import rider
from wideturn.library.spells import stock_power
from wideturn.rules.engine.citations import BOOK
from wideturn.rules.turn.act import Act
from wideturn.rules.turn.acts.casting import PlaceHazard
from wideturn.rules.turn.offers import ACTS
from wideturn.secrecy.known import known_to_gm
from wideturn.table.views.labels import LABELS
from wideturn.table.views.offers import own_offers
from wideturn.table.views.powers import Pointing, aim_power
from wideturn.table.views.ranges import Looker, ranges_from
from wideturn.table.views.targets import Sizing, target_offers

NEVER_OFFERED = (PlaceHazard,)

each_act = pytest.mark.parametrize("act", ACTS, ids=lambda act: act.__name__)


@each_act
def test_it_has_a_rule(act):
    assert act.carry_out is not Act.carry_out, f"Give {act.__name__} a carry_out."
    assert act.rule in BOOK, f"{act.__name__}.rule must be a Rule, or come from cite()."


@each_act
def test_it_has_a_label(act):
    if act not in NEVER_OFFERED:
        assert act in LABELS, f"Add {act.__name__} to LABELS in table/views/labels.py."


def test_a_tap_on_a_vehicle_offers_those_aboard_and_says_what_a_cut_does(table):
    team = {"propulsion": ["pulled"], "team": [{"hp": 15}] * 2, "team_length": 1, "side": "Foes"}
    hero = {"side": "Party", "initiative": 9}
    night = table("W W a\nW W .\nW W .", W=team, a=hero, creatures=[rider(side="Foes")])
    found = target_offers(night.state.known(gm=True), Sizing("a", "W"))
    assert (found.attacks[0].label, found.aboard) == ("W's driver", ("r",))
    cut = found.others[-1]
    assert (cut.label, cut.cost) == ("Cut W’s horse loose", "standard action")
    assert cut.effect == "its top speed is halved"


def test_a_sleeping_horse_is_woken_by_a_friend_beside_it(table):
    sleep = {"name": "Sleep", "conditions": ["asleep"], "rounds": 9}
    team = {"propulsion": ["pulled"], "team": [{"hp": 15}, {"hp": 15, "effects": [sleep]}]}
    night = table("W W a\nW W .\nW W .", W=team | {"team_length": 1}, a={"initiative": 9})
    offers = target_offers(night.state.known(gm=True), Sizing("a", "W")).others
    assert "Wake one of the team" in [one.label for one in offers]
    for command, fields in (("wake", {"id": "a", "target": "W"}), ("right", {"id": "W"})):
        night.gm.do(command, **fields)
        assert [one.effects for one in night["W"].team] == [(), ()]
        assert ("a wakes W’s team." in night.gm.told) is (command == "wake")
        night.gm.do("undo")


def test_a_failed_try_for_the_reins_says_when_the_next_is(table):
    night = table(W={"driver": None}, creatures=[rider(initiative=9, driving=-5)])
    night.gm.do("take_reins", id="r")
    offers = night.gm.prompt["prospects"]["r"]["offers"]
    assert [one["why_not"] for one in offers if one["label"] == "Take the reins"] == [
        "The next try is on a later turn"
    ]


def test_a_raider_who_takes_the_reins_still_plays_by_herself(table):
    raider = rider(initiative=9, driving=30, side="Foes", npc=True, tactic="attack")
    night = table(W={"driver": None, "side": "Party"}, creatures=[raider])
    night.gm.do("take_reins", id="r", driving=30)
    assert (night["W"].driver, night.gm.view["unplayed"]) == ("r", [])


def test_the_odds_of_taking_over_go_by_the_skill_that_she_will_use(table):
    groom = rider(initiative=9, driving=8, other_skills=[{"name": "Handle Animal", "bonus": 8}])
    sails = {"travels": "water", "propulsion": ["air_current"], "crew_needed": 1, "driver": None}
    night = table("W W\nW W", W=sails, creatures=[groom])
    (offer,) = night.gm.prompt["prospects"]["r"]["offers"]
    assert (offer["command"]["driving"], sum(value for _, value in offer["bonus"])) == (None, 0)


def test_one_who_lies_with_a_bow_is_told_why_and_can_stand(table):
    weapons = [{"bonus": 1, "damage": "1"}, {"bonus": 1, "damage": "1", "range": 100}]
    night = table("a . . . b", a={"initiative": 9, "conditions": ["prone"], "attacks": weapons})
    found = target_offers(night.state.known(gm=True), Sizing("a", "b"))
    assert (found.attack, found.others[0].label) == (1, "Stand up")


def test_a_ship_of_no_side_is_offered_any_other_to_grapple(table):
    ship = {"travels": "water"}
    night = table("W . V\nW . V", W=ship | {"initiative": 9}, V=ship)
    assert "Grapple V" in [offer["label"] for offer in night.gm.view["prompt"]["offers"]]


@pytest.mark.parametrize(("driver", "listed"), [({}, ["W"]), ({"hp": -1}, [])])
def test_a_wagon_whose_thief_has_fallen_is_no_foe(table, driver, listed):
    night = table("W W . a\nW W . .", W={"side": "Foes", "speed": 0}, a={"side": "Party"})
    if driver:
        night.gm.edit(night["W"].driver, **driver)
    assert [foe["id"] for foe in night.gm.ask("ranges", id="a")["foes"]] == listed


@pytest.mark.parametrize(("first", "why"), [(1, "After a 5-foot step"), (2, "A move ends at")])
def test_a_move_or_a_step_cannot_go_on_after_an_attack(table, first, why):
    hero = {
        "initiative": 9,
        "attacks": [{"name": "Bow", "bonus": 5, "damage": "1d8", "range": 100}],
    }
    night = table("a . . . . . b", a=hero, b={"hp": 99})
    night.gm.do("walk", id="a", x=first, y=0)
    night.gm.do("attack", id="a", target="b", attack=hero["attacks"][0])
    assert night.gm.ask("measure", id="a", x=3, y=0)["objection"].startswith(why)


def test_a_move_cannot_go_on_after_she_falls_and_stands_up(table):
    night = table("a . . . . . b", a={"initiative": 9})
    night.gm.do("walk", id="a", x=2, y=0)
    night.gm.edit("a", conditions=["prone"])
    assert "A move ends" in night.gm.ask("measure", id="a", x=4, y=0)["objection"]
    night.gm.do("stand_up", id="a")
    assert night.gm.prompt["prospects"]["a"]["left"]["feet"] == 0


def test_a_tap_on_a_boarder_offers_no_struggle_with_her_own_driver(table):
    aboard = [rider("r", side="Foes"), rider("h", x=1, y=1, side="Party", initiative=30)]
    night = table("W W\nW W\nW W", W={"side": "Party"}, creatures=aboard)

    def seizes(target):
        others = target_offers(night.state.known(gm=True), Sizing("h", target)).others
        return any("Seize" in one.label for one in others)

    assert (seizes("r"), seizes(night["W"].driver)) == (False, True)


def test_a_foe_who_has_boarded_her_ship_is_listed_wherever_she_is(table):
    hero = {"side": "Party", "initiative": 9}
    night = table("W W a\nW W .\nW W .", W=hero, a=hero, creatures=[rider(side="Foes")])
    assert [foe.id for foe in ranges_from(night.state.known(gm=True), Looker("a")).foes] == ["r"]


@pytest.mark.parametrize(
    ("likes", "foe", "picked"),
    [(None, ["stunned"], 1), (0, ["stunned"], 0), (None, [], 0), (1, [], 1)],
)
def test_her_weapon_is_her_last_or_else_her_best_that_does_not_provoke(table, likes, foe, picked):
    axe, bow = {"bonus": 8, "damage": "1d8"}, {"bonus": 8, "damage": "1d8", "range": 100}
    hero = {"side": "Party", "initiative": 9, "attacks": [axe, bow | {"again": [8]}]}
    night = table("a b", a=hero, b={"side": "Foes", "conditions": foe})
    assert target_offers(night.state.known(gm=True), Sizing("a", "b", likes=likes)).attack == picked


SWORD, BOW = {"bonus": 8, "damage": "1d8+4"}, {"bonus": 5, "damage": "1d6", "range": 60}
BOARDER = {"id": "a", "x": 0, "y": 0, "hp": 9, "aboard": "W", "side": "Party", "initiative": 9}


def grappled(table, **hero):
    """Her ship lies along a foe's, whose mate is at its far corner."""
    ship = {"travels": "water", "driver": None}
    mate = {"id": "m", "x": 3, "y": 2, "hp": 9, "aboard": "V", "side": "Foes"}
    return table(
        "W W V V\nW W V V\nW W V V",
        W=ship | {"side": "Party", "lashed_to": ["V"]},
        V=ship | {"side": "Foes", "lashed_to": ["W"]},
        creatures=[BOARDER | hero, mate],
    )


def test_climbing_aboard_at_a_foe_ends_beside_her(table):
    known = grappled(table).state.known(gm=True)
    (climb,) = [
        one for one in target_offers(known, Sizing("a", "m")).others if "aboard" in one.label
    ]
    assert max(abs(climb.command.x - 3), abs(climb.command.y - 2)) == 1


def test_a_swordsman_is_offered_the_way_to_a_foe_across_the_rail(table):
    night = grappled(table, attacks=[SWORD, BOW])
    own = night.gm.view["prompt"]["prospects"]["a"]["offers"]
    assert "Climb aboard" in [one["label"] for one in own]
    approach = target_offers(night.state.known(gm=True), Sizing("a", "m")).approach
    assert approach.label == "Walk up to m"
    night.gm.do("walk", id="a", x=approach.command.x, y=approach.command.y)
    there = target_offers(night.state.known(gm=True), Sizing("a", "m"))
    assert (there.attack, there.approach, there.attacks[0].why_not) == (0, None, None)


@pytest.mark.parametrize("condition", ["frightened", "confused", "charmed"])
def test_her_turn_says_what_a_condition_asks(table, condition):
    night = grappled(table, conditions=["shaken", condition])
    assert night.gm.view["prompt"]["prospects"]["a"]["urge"].lower().startswith(condition)


def test_a_spell_for_creatures_lists_those_aboard_and_not_their_hull(table):
    night = grappled(table, powers=[msgspec.to_builtins(stock_power("Magic missile", 5, 3))])
    aimed = aim_power(night.state.known(gm=True), Pointing("a", 0))
    assert [one.id for one in aimed.likely] == ["m"]


def test_one_shot_is_not_at_the_bonus_of_a_rapid_pair(table):
    bow = {"name": "Bow", "bonus": 9, "damage": "1d8", "range": 100}
    hero = {"side": "Party", "initiative": 9, "attacks": [bow, bow | {"bonus": 7, "again": [7]}]}
    night = table("a . b", a=hero, b={"side": "Foes"})
    found = target_offers(night.state.known(gm=True), Sizing("a", "b"))
    assert (found.attacks[0].command.attack.bonus, found.full_attacks[0].blows) == (9, (7, 7))


def test_a_gunners_shot_names_its_target_and_its_chance():
    gunner = {"id": "g", "aboard": "A", "initiative": 19}
    sea = Sea(ship("A", 0, 0, banks=[BALLISTAE | {"gunner": "g"}]), ship("B", 3, 0), hands=[gunner])
    sea.drive()
    shot = own_offers(known_to_gm(sea.board, sea.game.clock), sea["g"])[0]
    assert (shot.label, shot.chance) == ("Fire at B", 0.95)
    assert shot.effect.startswith("starboard light ballistae, 35 damage")


@pytest.mark.parametrize(("immune", "said"), [([], True), (["flat_footed"], False)])
def test_a_way_onto_a_foes_ship_says_that_it_is_boarding(immune, said):
    hero = BOARDER | {
        "id": "h",
        "initiative": 30,
        "aboard": "A",
        "side": "A",
        "attacks": [SWORD],
        "immune": immune,
    }
    hands = [
        hero | {"x": 3, "y": 4, "speed": 60},
        {"id": "m", "aboard": "B", "side": "B", "x": 8, "y": 4},
    ]
    sea = Sea(ship("A", 0, 0, lashed_to=["B"], speed=0), ship("B", 1, 0), hands=hands)
    known = known_to_gm(sea.board, sea.game.clock)
    [climb] = [
        one for one in target_offers(known, Sizing("h", "B")).others if "aboard" in one.label
    ]
    for way in (climb, target_offers(known, Sizing("h", "m")).approach):
        assert ("flat-footed for a round" in (way.effect or "")) == said


@pytest.mark.parametrize(
    ("wagon", "offered"),
    [({}, ["Climb aboard W"]), ({"speed": 20}, []), ({"side": "Foes"}, [])],
)
def test_one_on_foot_is_offered_the_way_back_onto_her_own_stopped_vehicle(table, wagon, offered):
    night = table(
        "W W . a\nW W . .", W={"side": "Party", **wagon}, a={"side": "Party", "initiative": 30}
    )
    own = night.gm.view["prompt"]["prospects"]["a"]["offers"]
    assert [one["label"] for one in own if one.get("spare")] == offered


@pytest.mark.parametrize("driving", [None, 5])
def test_she_does_not_climb_aboard_onto_one_who_lies_there(table, driving):
    lying = [rider(id, x=x, y=0, conditions=["prone"]) for id, x in (("r", 0), ("s", 1))]
    hero = {"side": "Party", "initiative": 30, "driving": driving}
    night = table("W W a\nW W .", W={"side": "Party", "driver": None}, a=hero, creatures=lying)
    own = own_offers(night.state.known(gm=True), night["a"])
    assert [one.command.y for one in own if one.label.startswith("Climb aboard")] == [1]


@pytest.mark.parametrize(("picture", "labels"), [("a b", ["Wake b"]), ("a . b", [])])
def test_the_dock_offers_to_wake_a_friend_within_reach(table, picture, labels):
    night = table(picture, a={"initiative": 9}, b={"conditions": ["asleep"]})
    assert [one.label for one in own_offers(night.state.known(gm=True), night["a"])] == labels
