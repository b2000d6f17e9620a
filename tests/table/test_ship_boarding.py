"""What those on deck are offered and told, up to the taking of a prize."""

import re

import pytest

from tests.table.ships import SAILOR, add_sailor, bow_on, offer, start_with_the_foe_ahead
from tests.tactics.test_casters import spell
from wideturn.rules.engine.sea_book import CROSSING
from wideturn.rules.model.grid import Rect
from wideturn.rules.turn.acts.walking import Walk
from wideturn.rules.turn.acts.walking_up import walks_up_to


def test_a_caster_is_not_sent_over_the_side(sea):
    witch = add_sailor(sea, sea.foe, side="Foes", npc=True, powers=[spell("Magic missile")])
    assert sea[witch["id"]].tactic == "attack"


def test_no_walk_up_to_a_foe_ends_in_the_sea(sea):
    x, y, _, length = sea[sea.own].hull
    sea.gm.do("place", id=sea.hero, x=x, y=y + length - 6)
    swimmer = sea.gm.do("add", figures=SAILOR | {"swim": 30}, x=x - 2, y=y + length - 3)["id"]
    assert walks_up_to(sea.state.board, sea[sea.hero], sea[swimmer]) == []


@pytest.mark.parametrize(
    ("tactic", "how"), [("alongside", "there is no roll"), ("flee", "(d20 roll: 10)")]
)
def test_a_boarding_says_that_the_grapples_hold_and_what_leaving_the_helm_costs(sea, tactic, how):
    sea.gm.do("set_tactic", id=sea.foe, tactic={"kind": tactic, "target": sea.own})
    sea.gm.do("start")
    grapple = offer(sea.gm, "Grapple")
    assert grapple["effect"] == "no roll if she wants it too"
    sea.gm.send(grapple["command"])
    assert f"{how}. The grapples hold" in sea.screen.told[0]
    assert "penalties" not in grapple
    climb = offer(sea.gm, "Climb aboard")
    assert climb["effect"] == "flat-footed for a round, your ship is left with no pilot, and idle"
    sea.gm.send(climb["command"])
    assert "Gull has no pilot: while grappled, she has no turn" in " ".join(sea.screen.told)


def test_an_offer_names_its_heavy_penalties(sea):
    sea.gm.do("set_tactic", id=sea.foe, tactic={"kind": "alongside", "target": sea.own})
    sea.gm.do("start")
    sea.gm.send(offer(sea.gm, "Grapple")["command"])
    assert offer(sea.gm, "Cut free") is None  # She has had this turn's try.
    for _ in range(2):
        sea.gm.do("end_turn")
    assert ["Cutting free", -4] in offer(sea.gm, "Cut free")["penalties"]


BOW = {"name": "Bow", "bonus": 9, "damage": "1d8", "range": 100}


@pytest.mark.parametrize(("feet", "listed"), [(100, True), (5, False), (0, False)])
def test_those_aboard_a_distant_ship_are_listed_for_one_who_can_shoot_them(sea, feet, listed):
    sea.gm.do("place", id=sea.foe, x=sea[sea.foe].x + 24, y=sea[sea.foe].y)
    sea.gm.edit(sea.hero, attacks=[BOW | {"range": feet}])
    found = sea.gm.ask("ranges", id=sea.hero)
    assert [one["id"] for one in found["foes"]] == [sea.foe]
    assert [one["id"] for one in found.get("marks", ())] == [sea.captain] * listed


def test_a_hidden_hand_is_no_mark(sea):
    sea.gm.do("place", id=sea.foe, x=sea[sea.foe].x + 24, y=sea[sea.foe].y)
    sea.gm.edit(sea.hero, attacks=[BOW])
    sea.gm.edit(sea.captain, hidden=True)
    sea.gm.edit(sea.own, driver=None)
    assert "marks" not in sea.join("Ana", sea.hero).ask("ranges", id=sea.hero)


def test_a_pilot_is_told_that_a_grapple_may_need_no_roll_and_can_then_end_her_turn(sea):
    ana = sea.join("Ana", sea.own)
    sea.gm.do("set_tactic", id=sea.foe, tactic={"kind": "alongside", "target": sea.own})
    sea.gm.do("start")
    grapple = offer(ana, "Grapple")
    assert ("dc" in grapple, grapple["effect"]) == (False, "no roll if she wants it too")
    ana.send(grapple["command"])
    ana.do("end_turn")
    assert sea.turn == sea.foe
    sea.gm.do("end_turn")
    told = " ".join(sea.screen.told)
    assert "are hauled in and locked together" in told
    assert "drawn alongside" not in told  # Their berths lay side by side already.


def test_a_walk_that_is_too_far_names_the_swimming(sea):
    sea.gm.do("start")
    sea.gm.edit(sea.own, driver=None)
    sea.gm.do("give_turn", turn=sea.hero)
    x, y, _, _ = sea[sea.own].hull
    said = sea.gm.ask("measure", id=sea.hero, x=x - 2, y=y - 7)["objection"]
    assert "ft of the way is swimming, at quarter speed" in said


def test_a_walk_that_goes_on_says_that_it_takes_no_new_action(sea):
    sea.gm.do("start")
    sea.gm.edit(sea.own, driver=None)
    sea.gm.do("give_turn", turn=sea.hero)
    x, y = sea[sea.hero].x, sea[sea.hero].y
    sea.gm.do("walk", id=sea.hero, x=x, y=y - 2)
    assert sea.gm.ask("measure", id=sea.hero, x=x, y=y - 3)["cost"] == "5 ft, part of the same move"


def test_a_boarder_is_told_the_true_odds_of_a_helm_and_is_not_offered_a_destroyed_one(sea):
    x, y, _, _ = sea[sea.foe].hull
    sea.gm.do("place", id=sea.hero, x=x + 1, y=y + 2)
    ana = sea.join("Ana", sea.hero)
    sea.gm.edit(sea.foe, driver=None, crew=15)
    sea.gm.do("give_turn", turn=sea.hero)
    helm = offer(ana, "Take the helm")
    assert (helm["dc"], helm["chance"]) == (20, pytest.approx(0.15))
    assert helm["penalties"] == [["Short of crew", -10]]
    assert helm["effect"].startswith("+2 to the roll · no action")
    assert "crew" not in ana.view["things"][sea.foe]
    sea.gm.edit(sea.foe, conditions=["device_destroyed"])
    assert offer(ana, "Take the helm") is None


def test_the_die_of_a_grapple_is_shown_against_a_cmd(sea):
    sea.gm.do("set_tactic", id=sea.foe, tactic={"kind": "flee", "target": sea.own})
    sea.gm.do("start")
    sea.gm.send(offer(sea.gm, "Grapple")["command"])
    assert [one["defence"] for one in sea.gm.patch["cues"] if one["cue"] == "dice"] == ["CMD"]


def test_a_boarder_is_told_what_wins_the_ship_and_the_victory_names_her(sea):
    sea.gm.do("start")
    x, y, _, _ = sea[sea.foe].hull
    sea.gm.do("place", id=sea.hero, x=x + 1, y=y + 2)
    ana = sea.join("Ana", sea.hero)
    spy = add_sailor(sea, sea.foe, name="Spy", side="Foes", npc=True)["id"]
    sea.gm.edit(spy, hidden=True)
    sea.gm.do("give_turn", turn=sea.hero)
    name = sea[sea.foe].title
    lacking = f"{name} is taken once Vane is down, or she strikes her colours."
    assert ana.prompt["prospects"][sea.hero]["tip"] == lacking
    sea.gm.do("remove", ids=[spy])
    sea.gm.edit(sea.foe, lashed_to=[sea.own], speed=0)
    sea.gm.do("end_turn")
    sea.gm.edit(sea.foe, driver=sea.hero)
    while sea.turn != sea.foe:
        sea.gm.do("end_turn")
    assert ana.prompt["prospects"][sea.hero]["tip"] == f"Holding her helm is not enough. {lacking}"
    sea.gm.edit(sea.captain, hp=-5)
    sea.gm.do("call_victory")
    assert ana.view["result"]["text"] == f"Every foe is down. {name} is taken as a prize."


def test_the_result_of_a_prize_cites_the_rule_of_prizes(sea):
    goal = {"kind": "stop", "side": "Party", "pieces": [sea.foe]}
    sea.gm.do("configure", fields={"objective": goal})
    sea.gm.do("start")
    sea.gm.do("end_turn")
    sea.gm.edit(sea.captain, hp=-5)
    [line] = [one for one in sea.gm.view["lines"] if "Victory" in one["text"]]
    assert line["rule"].endswith("prize")


def test_those_aboard_a_ship_alongside_are_listed_and_her_taking_has_its_own_line(sea):
    start_with_the_foe_ahead(sea)
    assert sea.captain in [one["id"] for one in sea.gm.ask("ranges", id=sea.hero)["foes"]]
    sea.gm.answer("hold")
    sea.gm.do("harm", id=sea.captain, amount=45)
    assert any(text.startswith(f"{sea[sea.foe].title} has no officer") for text in sea.gm.told)


def test_ships_that_are_hauled_together_shove_a_swimmer_aside(sea):
    x, y, width, _ = sea[sea.own].hull
    swimmer = sea.gm.do("add", kind="knight", x=-20, y=0)["id"]
    sea.gm.edit(swimmer, x=x + width, y=y + 5)
    sea.gm.do("start")
    sea.gm.send(offer(sea.gm, "Grapple")["command"])
    while not sea[sea.own].lashed_to:
        sea.gm.do("end_turn")
    hulls = sea[sea.own].hull, sea[sea.foe].hull
    assert (sea[swimmer].aboard, sea[swimmer].rect.overlaps_any(hulls)) == (None, False)


def test_a_boarder_over_the_stern_stops_beside_the_captain_there(sea):
    bow_on(sea, 0)
    sea.gm.edit(sea.own, speed=0)
    sea.gm.edit(sea.own, lashed_to=[sea.foe])
    x, y, _, length = sea[sea.foe].hull
    sea.gm.edit(sea.captain, x=x + 2, y=y + length - 1)
    board = sea.state.board
    (climb,) = Walk.offered_at(board, sea.state.game.clock, sea[sea.hero], sea[sea.foe])
    assert sea[sea.captain].rect.grown(1).overlaps(Rect(climb.deed.x, climb.deed.y))


@pytest.mark.parametrize("secret", [True, False])
def test_a_ram_is_offered_with_its_odds_or_what_may_be_known_of_them(sea, secret):
    sea.gm.do("configure", fields={"options": {"open_figures": not secret}})
    bow_on(sea, 1)
    sea.gm.edit(sea.own, speed=60)
    sea.gm.do("start")
    ana = sea.join("Ana", sea.own)
    while ana.prompt["kind"] == "choice":
        sea.gm.answer(sea.gm.prompt["options"][0][0])
    ana.drive("keep_going", sea.own)
    if ana.prompt["kind"] == "path":
        ana.answer({})
    assert re.fullmatch(r"Ram her: \d+%", sea.gm.prompt["options"][0][1])
    assert re.match(r"\+\d+ against CMD \d+: beat it by 5", sea.gm.prompt["effects"]["yes"])
    assert (ana.prompt["options"][0][1] == "Ram her") is secret
    assert ("against a secret CMD" in ana.prompt["effects"]["yes"]) is secret


def test_a_broadside_says_who_fired_it_and_what_it_cost_her(sea):
    gunner = add_sailor(sea, sea.own, name="Bo", side="Party", initiative=30)["id"]
    sea.gm.do("start")
    while sea.gm.prompt["kind"] == "choice":
        sea.gm.answer(sea.gm.prompt["options"][0][0])
    sea.gm.do("lay_and_fire", id=gunner, bank=0, target=sea.foe)
    assert re.match(r"Bo fires Gull’s .* \(a standard action\): ", sea.screen.told[0])


def test_a_way_aboard_that_goes_on_to_a_foe_says_so(sea):
    sea.gm.do("set_tactic", id=sea.foe, tactic={"kind": "alongside", "target": sea.own})
    sea.gm.do("start")
    sea.gm.send(offer(sea.gm, "Grapple")["command"])
    x = sea[sea.foe].hull.x
    sea.gm.do("place", id=sea.captain, x=x + 1, y=sea[sea.hero].y - 9)

    def labels(target):
        found = sea.gm.ask("target", id=sea.hero, target=target)["others"]
        return [one["label"] for one in found if one["command"]["type"] == "walk"]

    (plain,) = labels(sea.foe)
    assert labels(sea.captain) == [f"{plain} and go to {sea[sea.captain].title}"]


def test_a_measure_keeps_what_she_has_walked_apart(table):
    night = table("a . . . . .", a={"initiative": 10})
    night.gm.do("walk", id="a", x=2, y=0)
    found = night.gm.ask("measure", id="a", x=5, y=0)
    assert (found["walked"], found["feet"]) == (10, 25)


def test_only_the_first_boarder_in_sight_is_told_why_the_crew_do_not_fight_her(sea):
    spy, mate = (add_sailor(sea, sea.own, side="Party")["id"] for _ in range(2))
    sea.gm.edit(spy, hidden=True)
    sea.gm.do("set_tactic", id=sea.foe, tactic={"kind": "alongside", "target": sea.own})
    sea.gm.do("start")
    sea.gm.send(offer(sea.gm, "Grapple")["command"])
    x, y, _, _ = sea[sea.foe].hull
    sea.gm.do("place", id=spy, x=x + 1, y=y + 2)
    sea.gm.send(offer(sea.gm, "Climb aboard")["command"])
    said = "Sailing ship 2’s crew fight in the background, and leave boarders to her officers."
    assert sea.screen.told[-1] == said
    crossed = next(one for one in sea.screen.view["lines"] if "climbs aboard" in one["text"])
    assert crossed["rule"] == CROSSING
    sea.gm.do("place", id=mate, x=x + 1, y=y + 3)
    assert sea.screen.log.count(said) == 1


def test_a_hero_at_a_foes_helm_is_in_the_order_as_herself(sea):
    sea.gm.do("start")
    sea.gm.do("end_turn")
    x, y, _, _ = sea[sea.foe].hull
    sea.gm.do("place", id=sea.hero, x=x + 1, y=y + 2)
    sea.gm.edit(sea.foe, driver=sea.hero)
    turns = {one["key"]: (one["name"], one["usurper"]) for one in sea.screen.view["order"]}
    assert (turns[sea.foe], turns[sea.own]) == (("Isla", sea.hero), ("Gull", None))


def test_a_hooked_ships_plan_says_that_the_grapples_will_halt_her(sea):
    sea.gm.do("start")
    sea.gm.do("set_tactic", id=sea.foe, tactic={"kind": "alongside", "target": sea.own})
    sea.gm.edit(sea.foe, speed=30)
    sea.gm.send(offer(sea.gm, "Grapple")["command"])
    sea.gm.do("end_turn")
    sea.gm.do("follow_tactic")
    [plan] = (line for line in sea.gm.told if line.startswith("The plan"))
    assert "before the grapples halt her next round" in plan
