"""What a table under the naval rules asks and says."""

import pytest

from tests.table.evening import Evening
from tests.tactics.test_casters import spell
from wideturn.library import samples
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.events import Stopped
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import Rect
from wideturn.rules.turn.acts.seafaring import LayAndFire
from wideturn.rules.turn.acts.walking import Walk, walks_up_to
from wideturn.rules.turn.offers import offers, other_offers
from wideturn.table.autopilot import is_due
from wideturn.table.log.accounts import log_of
from wideturn.table.views.ranges import Looker
from wideturn.table.views.recap import recap
from wideturn.table.views.spacing import Placing, Spacing, spacing

SAILOR = {
    "type": "creature",
    "hp": 40,
    "other_skills": [{"name": "Profession (sailor)", "bonus": 12}],
}
BANK = {"kind": "light_ballista", "count": 2, "side": "starboard", "bonus": 10}


def add_ship(night, x, y):
    return night.gm.do("add", kind="sailing_ship", x=x, y=y)["id"]


def add_sailor(night, ship, **fields):
    x, y, _, _ = night[ship].hull
    return night.gm.do("add", figures=SAILOR | fields, x=x + 1, y=y + 5)


@pytest.fixture
def sea(store):
    """The foe lies close to starboard."""
    night = Evening(store, samples.blank())
    night.gm.do("configure", fields={"options": {"rules": "naval"}})
    night.own, night.foe = add_ship(night, 2, 8), add_ship(night, 8, 8)
    night.gm.edit(night.own, name="Gull", banks=[BANK])
    night.placed = add_sailor(night, night.own, name="Isla", side="Party", initiative=20)
    night.hero = night.placed["id"]
    night.captain = add_sailor(night, night.foe, name="Vane", side="Foes", npc=True, initiative=5)[
        "id"
    ]
    return night


def test_changing_it_as_it_was_takes_back_the_first_upper_hand(sea):
    sea.gm.do("place", id=sea.foe, x=sea[sea.foe].x + 60, y=sea[sea.foe].y)
    sea.gm.edit(sea.captain, driving=40)
    sea.gm.do("self_play", on=True, wait=True)
    prepared = sea[sea.foe].pose
    sea.gm.do("start")
    assert sea[sea.foe].pose != prepared
    sea.gm.do("end_turn")
    sea.gm.do("prepare", again=True)
    assert (sea[sea.foe].pose, sea.gm.view["preparing"]) == (prepared, True)


def test_the_gm_is_told_why_a_ship_stays_where_she_is(sea):
    sea.gm.do("place", id=sea.foe, x=sea[sea.foe].x + 60, y=sea[sea.foe].y)
    sea.gm.edit(sea.foe, crew=sea[sea.foe].crew_needed - 1)
    sea.gm.edit(sea.captain, driving=0, initiative=30)
    sea.gm.edit(sea.own, crew=0)  # So that nobody has the upper hand.
    sea.gm.do("self_play", on=True, wait=True)
    sea.gm.do("start")
    sea.gm.do("give_turn", turn=sea.foe)
    sea.gm.do("follow_tactic")
    assert any("lies to (short of crew)" in line for line in sea.gm.told)
    assert not any("lies to" in line for line in sea.screen.log)


def test_a_caster_is_not_sent_over_the_side(sea):
    witch = add_sailor(sea, sea.foe, side="Foes", npc=True, powers=[spell("Magic missile")])
    assert sea[witch["id"]].tactic == "attack"


def test_no_walk_up_to_a_foe_ends_in_the_sea(sea):
    x, y, _, length = sea[sea.own].hull
    sea.gm.do("place", id=sea.hero, x=x, y=y + length - 6)
    swimmer = sea.gm.do("add", figures=SAILOR | {"swim": 30}, x=x - 2, y=y + length - 3)["id"]
    assert walks_up_to(sea.state.board, sea[sea.hero], sea[swimmer]) == []


def offer(person, label):
    prompt = person.prompt
    offers = prompt.get("offers") or prompt["prospects"][prompt["subject"]]["offers"]
    return next((one for one in offers if one["label"].startswith(label)), None)


def start_with_the_foe_ahead(sea):
    """She wins two free moves."""
    sea.dice.extend(10 if id == sea.foe else 5 for id in sorted((sea.own, sea.foe)))
    sea.gm.do("start")


def test_a_hero_who_can_sail_takes_the_helm_and_the_gm_is_told(sea):
    assert (sea[sea.own].driver, sea[sea.hero].driving) == (sea.hero, 12)
    assert "Isla takes the helm of Gull, and the stock pilot leaves." in sea.placed["notes"]
    add_sailor(sea, sea.own, side="Party")
    assert sea[sea.own].driver == sea.hero


def test_so_does_one_who_is_dragged_aboard(sea):
    ship = add_ship(sea, 50, 8)
    hero = sea.gm.do("add", figures=SAILOR | {"side": "Party"}, x=90, y=0)["id"]
    sea.gm.do("place", id=hero, x=sea[ship].hull.x + 1, y=sea[ship].hull.y + 5)
    assert sea[ship].driver == hero


def test_a_captain_proposes_each_free_move(sea):
    start_with_the_foe_ahead(sea)
    assert (sea.gm.prompt["subject"], sea.gm.prompt["left"]) == (sea.foe, 2)
    assert (sea.gm.view["help"], is_due(sea.state)) == ("proposes", False)
    while sea.state.question:
        sea.gm.do("follow_tactic")
    assert sea.turn == sea.own


def test_she_takes_it_unasked_once_the_tactics_play_by_themselves(sea):
    start_with_the_foe_ahead(sea)
    sea.gm.do("self_play", on=True)
    assert is_due(sea.state)
    sea.gm.do("follow_tactic")
    assert (sea.state.question, sea.turn) == (None, sea.own)


@pytest.mark.parametrize(("east", "north", "end"), [(2, 0, None), (3, 3, "bow"), (3, -3, "stern")])
def test_a_broadside_says_why_it_bears_on_a_ship_that_is_not_abeam(sea, east, north, end):
    own = sea[sea.own]
    sea.gm.do("place", id=sea.foe, x=own.x + 6 * east, y=own.y - 6 * north)
    sea.gm.do("start")
    [shots] = sea.gm.prompt["banks"][0]["foes"]
    assert shots["slant"] == (end and f"off the {end}, within the 45° arc")
    sea.gm.send(shots["offers"][0]["command"])
    assert (f"(off the {end}, within their 45° arc)" in sea.screen.told[0]) is bool(end)


@pytest.mark.parametrize(
    ("tactic", "how"), [("alongside", "there is no roll"), ("flee", "shows 10")]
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
    assert (
        climb["effect"] == "boarding: flat-footed for a round, no pilot, so no turns for your ship"
    )
    sea.gm.send(climb["command"])
    assert "Gull has no pilot: while grappled, she has no turn" in " ".join(sea.screen.told)


def test_an_offer_names_its_heavy_penalties(sea):
    sea.gm.do("set_tactic", id=sea.foe, tactic={"kind": "alongside", "target": sea.own})
    sea.gm.do("start")
    sea.gm.send(offer(sea.gm, "Grapple")["command"])
    sea.gm.do("give_turn", turn=sea.own)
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


def test_every_shot_of_a_bank_says_what_it_deals_and_to_what(sea):
    sea.gm.do("start")
    [shots] = sea.gm.prompt["banks"][0]["foes"]
    said = {one["label"]: one["effect"].split(" · ")[0] for one in shots["offers"]}
    assert said == {
        "Sails": "27 damage; it has 360 hp",
        "Steering wheel": "2 shots of 3d8; it has 25 hp",
        "Hull": "27 damage; it has 1620 hp",
        "Rudder": "2 shots of 24; it has 1620 hp",
        "Hull, a roll for each engine": "2 shots of 3d8; it has 1620 hp",
    }


@pytest.mark.parametrize(("crew", "short"), [(20, False), (3, True)])
def test_a_ship_that_is_short_of_crew_says_who_fires_her_engines(sea, crew, short):
    sea.gm.edit(sea.own, crew=crew)
    sea.gm.do("start")
    sea.gm.send(sea.gm.prompt["banks"][0]["foes"][0]["offers"][0]["command"])
    assert ("crews of their own" in sea.gm.told[0]) is short
    assert short or "crews of their own" not in sea.screen.told[0]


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


def test_a_boarder_is_told_the_dc_of_a_helm_and_is_not_offered_a_destroyed_one(sea):
    x, y, _, _ = sea[sea.foe].hull
    sea.gm.do("place", id=sea.hero, x=x + 1, y=y + 2)
    ana = sea.join("Ana", sea.hero)
    sea.gm.edit(sea.foe, driver=None, crew=15)
    sea.gm.do("give_turn", turn=sea.hero)
    assert offer(ana, "Take the helm")["effect"].startswith("DC 20, and harder if")
    sea.gm.edit(sea.foe, conditions=["device_destroyed"])
    assert offer(ana, "Take the helm") is None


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


def test_a_fire_that_breaks_out_has_its_own_line(sea):
    start_with_the_foe_ahead(sea)
    sea.gm.answer("hold")
    blaze = {"name": "Blaze", "shape": "burst", "size": 5}
    blaze |= {"damage": "90", "energy": "fire"}
    sea.gm.do("cast", id=sea.hero, power=blaze)
    assert "Gull catches fire." in sea.gm.told


def test_copies_of_a_hand_stay_on_free_squares_of_her_deck(sea):
    hands = [sea.captain]
    for _ in range(12):
        hands.append(sea.gm.do("copy", id=hands[-1])["id"])
    assert {sea[id].aboard for id in hands} == {sea.foe}
    assert len({sea[id].rect for id in hands}) == len(hands)
    assert all(sea[sea.foe].hull.contains(sea[id].rect) for id in hands)


def test_taps_that_just_miss_a_ship_put_each_on_her_deck(sea):
    x, y, _, _ = sea[sea.own].hull
    near = [sea.gm.do("add", figures=SAILOR, x=x - 2, y=y + 5)["id"] for _ in range(3)]
    assert {sea[id].aboard for id in near} == {sea.own}
    assert len({sea[id].rect for id in near}) == 3
    assert sea[sea.gm.do("add", figures=SAILOR, x=x - 9, y=y)["id"]].aboard is None


def test_a_copy_on_the_shore_stays_dry(night):
    night.gm.do("paint", block={"x": 6, "y": 0, "width": 9, "height": 12}, kind="water")
    assert night[night.gm.do("copy", id=night.add("orc", 5, 5))["id"]].x < 6


def shots_of(sea):
    own = offers(sea.state.board, sea.state.game.clock, sea[sea.hero])
    at = other_offers(sea.state.board, sea.state.game.clock, sea[sea.hero], sea[sea.foe])
    return [one.why_not for one in own + at if isinstance(one.deed, LayAndFire)]


def test_a_bank_that_cannot_fire_says_why(sea):
    sea.hero = add_sailor(sea, sea.own, name="Bo", side="Party", other_skills=[])["id"]
    sea.gm.edit(sea.own, banks=[BANK | {"side": "port"}])
    assert shots_of(sea) == [f"{sea[sea.foe].title} is outside its arc"] * 2
    sea.gm.edit(sea.own, banks=[BANK | {"side": "port"}, BANK], crew=0, hp=0)
    assert shots_of(sea) == ["It is wrecked"] * 2


def bow_on(sea, sea_squares):
    own = sea[sea.own]
    sea.gm.do("place", id=sea.foe, x=own.x, y=own.y - 18 - 6 * sea_squares)
    sea.gm.edit(sea.own, speed=30, facing="north")


@pytest.mark.parametrize(
    ("between", "holding", "faster"),
    [(0, "hits her", "hits her"), (1, "no ram yet", "rams her")],
)
def test_a_card_says_when_it_would_ram(sea, between, holding, faster):
    bow_on(sea, between)
    hand = sea.gm.ask("hand", vehicle=sea.own, action="uncontrolled")
    said = {one["action"]: one["choices"][0].get("outlook") for one in hand["cards"][:3]}
    assert (said["keep_going"], said["accelerate"]) == (holding, faster)
    assert hand["tip"] == "to ram, run 30 ft and on into her"


@pytest.mark.parametrize(
    ("aside", "said"),
    [
        (6, [("ends alongside", None), (None, "ends 35 ft off")]),
        (12, [("swerve alongside", "ends 35 ft off"), (None, "ends 50 ft off")]),
    ],
)
def test_a_card_says_whether_she_ends_alongside(sea, aside, said):
    own = sea[sea.own]
    sea.gm.do("place", id=sea.foe, x=own.x + aside, y=own.y - 30)
    sea.gm.edit(sea.own, speed=60)
    cards = sea.gm.ask("hand", vehicle=sea.own, action="uncontrolled")["cards"]
    choices = {one["action"]: one["choices"][-1] for one in cards[:3]}
    told = [choices["keep_going"], choices["decelerate"]]
    assert [(one.get("outlook"), one.get("then")) for one in told] == said


def test_nothing_is_said_of_ramming_a_foe_who_lies_abeam(sea):
    own = sea[sea.own]
    sea.gm.do("place", id=sea.foe, x=own.x + 12, y=own.y)
    sea.gm.edit(sea.own, speed=30)
    assert not sea.gm.ask("hand", vehicle=sea.own, action="uncontrolled").get("tip")


def test_the_gm_is_told_how_far_from_the_party_a_ship_would_lie(sea):
    own, name = sea[sea.own], "Gull"
    at = Placing(own.x + 49, own.y, id=sea.foe)  # It goes to the nearest sea squares.
    assert spacing(sea.state, sea.gm.viewer, at) == Spacing(215, name)
    assert spacing(sea.state, sea.gm.viewer, Placing(own.x - 4, own.y)) == Spacing(20, name)
    assert spacing(sea.state, sea.gm.viewer, Placing(0, 0, id=sea.hero)) == Spacing()
    with pytest.raises(Refusal):
        spacing(sea.state, sea.guest.viewer, at)


def test_a_calm_is_offered_a_wind_abeam(sea):
    sea.gm.do("mend", spoiler="wind")
    assert sea.state.board.options.wind is sea[sea.own].facing.right


def test_a_ships_stop_cites_the_naval_rules(sea):
    stop = Stopped(Rule.SUDDEN_STOP, sea.own, 60)
    log = log_of(sea.state, sea.state, [stop], [], passing=False)
    assert [one.rule for one in log.for_viewer(True, None).lines] == ["naval_sudden_stop"]


def test_a_grappled_warship_can_ship_her_oars_and_fire(sea):
    sea.gm.do("remove", ids=[sea.own])
    ship = sea.gm.do("add", kind="warship", x=2, y=8)["id"]
    sea.gm.edit(ship, banks=[BANK], propulsion=["pushed"], side="Party", lashed_to=[sea.foe])
    sea.gm.edit(sea[ship].driver, initiative=99)
    sea.gm.do("start")
    assert "under oars" in sea.gm.view["prompt"]["banks"][0]["why_not"]
    sea.gm.do("ship_oars", id=ship)
    assert sea.gm.view["prompt"]["banks"][0]["why_not"] is None


def test_the_recap_stops_at_her_turn_though_the_upper_hand_was_asked_as_it_ended(sea):
    sea.gm.do("place", id=sea.foe, x=sea[sea.foe].x + 60, y=sea[sea.foe].y)
    sea.gm.edit(sea.hero, driving=60)
    last = add_sailor(sea, sea.own, name="Bo", side="Party", other_skills=[])["id"]
    bo = sea.join("Bo", last)
    sea.gm.do("start")
    while sea.state.game.pending:
        sea.gm.answer(sea.gm.prompt["options"][0][0])
    sea.gm.edit(last, initiative=-9)
    for amount in (1, 2):
        while sea.turn != last or sea.state.game.pending:
            if sea.state.game.pending:
                sea.gm.answer(sea.gm.prompt["options"][0][0])
            else:
                sea.gm.do("end_turn")
        sea.gm.do("harm", id=last, amount=amount)
        bo.do("end_turn")
        assert sea.state.game.pending
    assert recap(sea.table, bo.viewer, Looker(last)).lines == []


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
