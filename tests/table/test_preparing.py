"""From a blank table to Start, and back."""

import pytest
from msgspec.structs import replace

from tests.rules.drawing import draw
from tests.table.evening import Evening
from wideturn import simulation
from wideturn.library import samples
from wideturn.rules.engine.events import Attacked
from wideturn.rules.model.objective import StopThem
from wideturn.rules.model.tactic import RunRace
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.turn.game import Game, new_game, open_scene
from wideturn.table.seats import Roster
from wideturn.table.state import State

NORTH = {"x": -5, "y": -30, "width": 12, "height": 3}


class Blank(Evening):
    def add(self, kind, x, y, **more):
        return self.gm.do("add", kind=kind, x=x, y=y, **more)["id"]

    def board(self, kind, vehicle):
        x, y, _, _ = self[vehicle].hull
        return self.add(kind, x, y)

    def goal(self, kind="reach", **fields):
        fields = {"area": NORTH, "side": "Party"} | fields if kind == "reach" else fields
        self.gm.do("configure", fields={"objective": {"kind": kind, **fields}})

    @property
    def spoilers(self):
        return self.gm.ask("spoilers")["spoilers"]


@pytest.fixture
def night(store):
    return Blank(store, samples.blank())


@pytest.fixture
def wagon(night):
    """With a knight aboard, and a goal to the north."""
    night.board("knight", wagon := night.add("medium_wagon", 0, 0))
    night.goal()
    return wagon


def test_rider_and_mount_are_placed_in_either_order_and_copied_as_one(night):
    first, second = night.add("orc", 0, 0), night.add("orc", 9, 0)
    horse, other = night.add("horse", 0, 0), night.add("horse", 20, 0)
    night.gm.do("place", id=other, x=8, y=0)
    assert (night[first].mount, night[second].mount) == (horse, other)
    copies = [night[night.gm.do("copy", id=id)["id"]] for id in (first, horse)]
    assert [(one.name, one.x, night[one.mount].x) for one in copies] == [
        ("Orc 3", 2, 2),
        ("Orc 4", 4, 4),
    ]


def test_a_mount_among_several_takes_none_of_them(night):
    orcs = [night.add("orc", x, 0) for x in (0, 1)]
    night.add("horse", 0, 0)
    assert [night[id].mount for id in orcs] == [None, None]


def test_a_vehicle_that_is_put_down_on_people_takes_them_aboard(night):
    knight, beside = night.add("knight", 0, 0), night.add("knight", 9, 0)
    ship = night.add("sailing_ship", 0, 0)
    assert (night[knight].aboard, night[beside].aboard, night[ship].side) == (ship, None, "Party")


def test_ships_that_are_left_alone_on_a_field_are_given_a_sea_and_not_a_pond(night):
    wagon = night.add("medium_wagon", 0, 0)
    night.add("keelboat", 20, 0)
    night.gm.do("remove", ids=[wagon])
    [spoiler] = night.spoilers
    night.gm.do("mend", spoiler=spoiler["key"])
    assert (night.state.board.setting.terrain, night.spoilers) == ("water", [])


def test_the_vehicle_that_must_be_stopped_is_made_the_foe_of_the_other(night):
    own, quarry = night.add("keelboat", 0, 0), night.add("keelboat", 20, 0)
    night.goal("stop", pieces=[quarry])
    [spoiler] = night.spoilers
    night.gm.do("mend", spoiler=spoiler["key"])
    sides = [night[id].side for one in (own, quarry) for id in (one, night[one].driver)]
    assert sides == ["Party", "Party", "Foes", "Foes"]
    assert (night[own].tactic, night[quarry].tactic.target) == (None, own)


def test_in_a_race_all_but_her_own_chariot_are_offered_the_tactic(night):
    chariots = [night.add("light_chariot", x, 0) for x in (0, 5, 10)]
    line = {"x": -2, "y": -30, "width": 20, "height": 1, "facing": "north"}
    night.gm.do("configure", fields={"race": line})
    [spoiler] = night.spoilers
    assert spoiler["text"].startswith("Light chariot 2 and Light chariot 3 have no tactic")
    night.gm.do("mend", spoiler=spoiler["key"])
    assert [night[id].tactic for id in chariots] == [None, RunRace(), RunRace()]
    assert night.spoilers == []


@pytest.fixture
def junk(night):
    """With an orc aboard. The party's ship must stop her."""
    night.gm.do("configure", fields={"options": {"rules": "naval"}})
    night.board("knight", night.add("sailing_ship", 0, 0))
    night.board("orc", junk := night.add("junk", 30, 0))
    night.goal("stop", pieces=[junk], side="Party")
    return junk


def test_ships_are_armed_and_manned_for_a_sea_fight(night, junk):
    night.gm.edit(junk, crew=8)
    assert [one["text"] for one in night.spoilers] == [
        "Sailing ship has no siege engines.",
        "Junk is short of crew, with 8 of 10.",
        "Junk has no siege engines.",
    ]
    for spoiler in night.spoilers:
        night.gm.do("mend", spoiler=spoiler["key"])
    assert [(bank.side, bank.count) for bank in night[junk].banks] == [
        ("port", 6),
        ("starboard", 6),
    ]
    assert (night[junk].crew, night.spoilers) == (10, [])


def test_a_goal_names_the_officers_in_sight_who_still_hold_a_ship(night, junk):
    x, y, _, _ = night[junk].hull
    night.add("goblin", x + 1, y + 3, hidden=True)
    night.gm.do("start")
    told = "Junk is taken once Pilot 2 and Orc are down."
    assert [one.view["outstanding"] for one in (night.gm, night.screen)] == [told, told]


def test_everyone_is_told_when_only_the_way_to_the_goal_is_left(night, wagon):
    orc = night.add("orc", 9, 9)
    night.add("goblin", 20, 9, hidden=True)
    night.gm.do("start")
    assert night.screen.view["outstanding"] == ""
    night.gm.do("harm", id=orc, amount=50)
    assert night.screen.view["outstanding"].startswith("Every foe in sight is down.")
    assert (night.screen.view["as_won"], night.gm.view["as_won"]) == (None, None)


def test_the_gm_can_call_it_a_victory_once_every_foe_is_down(night, wagon):
    orc = night.add("orc", 9, 9)
    night.gm.do("start")
    night.gm.do("end_turn")
    night.gm.do("harm", id=orc, amount=50)
    night.gm.do("configure", fields={"objective": night.gm.view["as_won"]})
    assert night.state.game.clock.score.ending.winner == "Party"


def test_nobody_has_a_turn_and_nothing_is_logged_or_judged(night, wagon):
    hero = night.add("archer", 9, 9)
    night.gm.do("place", id=hero, x=20, y=9)
    night.add("grease", 20, 9)
    night.gm.do("place", id=wagon, x=0, y=-30)
    night.gm.do("harm", id=hero, amount=2)
    night.gm.do("undo")
    for view in (night.gm.view, night.screen.view):
        shown = [view[part] for part in ("preparing", "turn", "prompt", "result", "lines")]
        assert shown == [True, None, None, None, []]
    assert (night[hero].prone, night[hero].initiative) == (False, 0)


def test_cargo_that_is_dragged_off_an_airship_does_not_fall(night):
    night.gm.edit(ship := night.add("airship", 0, 0), altitude=100)
    barrel = night.board("barrel", ship)
    night.gm.do("place", id=barrel, x=40, y=40)
    assert (night[barrel].aboard, night[barrel].state) == (None, "sound")


def test_each_piece_gets_a_likely_side_and_only_a_monster_a_tactic(night, wagon):
    chariot = night.add("medium_chariot", 20, 0)
    orc, wolf, horse = (
        night.board("orc", chariot),
        night.add("wolf", 9, 9),
        night.add("horse", 5, 9),
    )
    sides = [night[id].side for id in (wagon, night[wagon].driver, chariot, orc, wolf, horse)]
    assert sides == ["Party", "Party", "Foes", "Foes", "Foes", ""]
    assert [night[id].tactic for id in (wagon, orc, wolf, horse)] == [
        None,
        "attack",
        "attack",
        None,
    ]
    assert night[chariot].tactic.target == wagon
    assert len({one.rect for one in night.state.board.aboard(night[wagon])}) == 2


def test_a_stowaway_gives_a_vehicle_no_side(night):
    x, y, _, _ = night[wagon := night.add("medium_wagon", 0, 0)].hull
    night.add("goblin", x, y, hidden=True)
    assert night[wagon].side == ""


def test_start_rolls_for_those_who_have_none_and_leaves_out_loose_horses(night, wagon):
    goblins = [night.add("goblin", x, 9) for x in range(3)]
    night.add("horse", 9, 9)
    night.add("commoner", 12, 9)
    night.gm.do("set_initiative", turn=wagon, initiative=30)
    assert night.gm.view["preparing"]
    night.gm.do("start")
    order = [(turn["name"], turn["initiative"]) for turn in night.screen.view["order"]]
    assert order == [("Medium wagon", 30), ("Goblin group", 16), ("Knight", 11)]
    assert (night.turn, night.gm.view["order"][1]["members"]) == (wagon, goblins)
    assert night.gm.refusal("start") == "The encounter has started already."


def test_no_horse_of_a_chase_gets_a_turn_by_a_roll_for_all(store):
    night = Blank(store, samples.street_chase())
    night.gm.do("remove", ids=["rider-1"])
    night.gm.do("roll_initiative")
    night.gm.do("remove", ids=["rider-2"])
    assert [turn for turn in night.gm.view["order"] if "Courser" in turn["name"]] == []


def test_what_people_say_is_logged_all_the_same(night):
    night.join("Ana").do("say", text="Ready")
    assert night.screen.log == ["Ana joins the table.", "Ana says: “Ready”"]


def test_an_empty_table_cannot_start(night):
    assert night.gm.refusal("start").startswith("Nobody is there to play.")


@pytest.mark.parametrize("sender", ["gm", "player"])
def test_a_deed_starts_the_table_and_has_the_first_turn(night, wagon, sender):
    night.add("goblin", 30, 30)
    person = night.gm if sender == "gm" else night.join("Bot", wagon)
    person.drive("accelerate", wagon)
    assert (person.view["preparing"], person.prompt["kind"]) == (False, "path")
    assert night[wagon].speed


def test_a_deed_that_is_refused_starts_nothing(night, wagon):
    night.guest.refusal("drive", declared={"vehicle": wagon, "action": "accelerate"})
    night.guest.refusal("end_turn")


@pytest.mark.parametrize("kind", ["archer", "troll", "cart"])
def test_a_newcomer_rolls_initiative_and_takes_nobodys_turn(night, wagon, kind):
    night.gm.do("start")
    turn = night.turn
    night.dice.append(20)
    assert (night[night.add(kind, 20, 20)].initiative >= 20, night.turn) == (True, turn)


def test_an_accepted_character_rolls_initiative(night, wagon):
    night.gm.do("start")
    ana, figures = night.join("Ana"), {"type": "creature", "hp": 9, "initiative_bonus": 3}
    ana.do("propose", figures=figures)
    id = night.gm.do("add", figures=figures, x=9, y=9, seat=ana.viewer.seat.id)["id"]
    assert night[id].initiative == 13


def test_again_and_the_replay_go_back_to_start(night, wagon):
    night.gm.do("place", id=night.add("archer", 9, 9), x=12, y=12)
    night.add("troll", 5, 5)
    started = night.gm.do("start")["revision"]
    start = night.state.game
    night.gm.do("self_play", on=True, everyone=True)
    while not night.gm.view["result"]:
        night.gm.do("follow_tactic")
    for person in (night.gm, night.screen):
        frame = person.replay(person.view["started"])
        assert (frame["earlier"], frame["things"].keys()) == (None, start.board.things.keys())
        assert frame["revision"] >= started
    night.gm.do("again")
    assert (night.state.game, night.gm.view["self_play"]) == (start, False)


@pytest.mark.parametrize("again", [True, False])
def test_she_can_go_back_to_preparing_and_undo_that(night, wagon, again):
    night.gm.do("start")
    night.turns(4)
    night.gm.do("harm", id=wagon, amount=7)
    played = night.state.game
    night.gm.do("prepare", again=again)
    view = night.gm.view
    assert (view["preparing"], view["round"], view["prompt"]) == (True, 1, None)
    assert night[wagon].max_hp - night[wagon].hp == (0 if again else 7)
    night.gm.do("undo")
    assert night.state.game == played


def test_a_trial_plays_what_start_would(night, wagon):
    for x in (-3, 3):
        night.add("troll", x, 0)
    started, *played = simulation.play_out(night.state.game, "1")
    assert all(one.initiative for one in started.board.things.values())
    blows = [one for outcome in played for one in outcome.events if isinstance(one, Attacked)]
    assert any(night[blow.subject].kind == "troll" for blow in blows)


def test_a_scene_opens_started_only_if_it_has_initiatives():
    assert open_scene(draw("W W a").scene()).clock.preparing
    game = open_scene(draw("W W a", W={"initiative": 5}, a={"tactic": "attack"}).scene())
    assert (game.clock.turn, game.board.things["a"].initiative) == ("W", 0)


@pytest.mark.parametrize(("initiative", "preparing"), [(None, True), (7, False)])
def test_an_older_table_is_in_preparation_if_it_never_began(night, initiative, preparing):
    board = new_game(draw("W W a", W={"initiative": initiative}).scene()).board
    board.setting = replace(board.setting, objective=StopThem(pieces=("a", "gone")))
    old = State(0, Game(board, TurnState(turn="W", serial=1)), Roster.new("Old"))
    night.table.store.create(id := f"01d{initiative or 0}", old.roster.code, old.encode(), (), None)
    state = type(night.table)(id, night.table.store, lambda _: None).state
    assert (bool(state.game.clock.preparing), state.marks.undo) == (preparing, None)
    assert state.board.setting.objective.pieces == ("a",)


def _walled_in(night, _):
    for x, y, width, height in ((-9, -9, 19, 1), (-9, 9, 19, 1), (-9, -8, 1, 17), (9, -8, 1, 17)):
        block = {"x": x, "y": y, "width": width, "height": height}
        night.gm.do("build", kind="masonry_wall", block=block)


SPOILED = {
    "has no driver": lambda night, wagon: night.gm.edit(wagon, driver=None),
    "Cart has no driver": lambda night, _: night.gm.do(
        "remove", ids=[night[night.add("cart", 20, 0)].driver]
    ),
    "cannot be driven": lambda night, wagon: night.gm.edit(
        wagon, conditions=["prone"], tactic={"kind": "halt"}
    ),
    "has no room": lambda night, _: night.add("tree", 0, 0),
    "is on dry land": lambda night, _: night.add("rowboat", 20, 0),
    "is about to run into": lambda night, wagon: (
        night.gm.edit(wagon, speed=30),
        night.add("pillar", 0, -5),
    ),
    "cannot act": lambda night, _: night.gm.edit(night.add("orc", 9, 9), conditions=["stunned"]),
    "has no attack": lambda night, _: night.gm.edit(night.add("orc", 9, 9), attacks=[]),
    "has a tactic but no side": lambda night, _: night.gm.edit(night.add("orc", 9, 9), side=""),
    "Nobody can meet the goal": lambda night, wagon: night.gm.do("remove", ids=[wagon]),
    "but belongs to": lambda night, wagon: night.goal(side="Foes", pieces=[wagon]),
    "is at the goal already": lambda night, wagon: night.gm.do("place", id=wagon, x=0, y=-30),
    "which is its own": lambda night, wagon: night.goal("stop", side="Party", pieces=[wagon]),
    "needs at least": lambda night, _: night.goal(rounds=1),
    "has no way to the goal": _walled_in,
}


@pytest.mark.parametrize("words", SPOILED)
def test_what_would_spoil_the_game_is_named_and_mended(night, wagon, words):
    assert night.spoilers == []
    SPOILED[words](night, wagon)
    (spoiler,) = night.spoilers
    assert words in spoiler["text"]
    night.gm.do("mend", spoiler=spoiler["key"])
    assert night.spoilers == []
    assert night.gm.refusal("mend", spoiler=spoiler["key"]) == "That no longer needs mending."


def test_a_goal_in_the_middle_of_a_lake_is_out_of_a_wagons_reach(night, wagon):
    night.gm.do("paint", kind="water", block={"x": -9, "y": -34, "width": 20, "height": 11})
    assert "has no way to the goal" in night.spoilers[0]["text"]


@pytest.mark.parametrize("sample", samples.SAMPLES)
def test_nothing_spoils_a_sample(store, sample):
    assert Blank(store, samples.SAMPLES[sample]()).spoilers == []


def test_one_goblins_tactic_changes_alone_or_with_her_group(night):
    goblins = [night.add("goblin", x, 9) for x in range(3)]
    night.gm.do("set_tactic", id=goblins[0], tactic="board", alone=True)
    assert [night[id].tactic for id in goblins] == ["board", "attack", "attack"]
    night.gm.do("set_tactic", id=goblins[0], tactic="board")
    assert {night[id].tactic for id in goblins} == {"board"}


def test_a_blank_table_is_named_at_start_after_what_everyone_sees(night, wagon):
    night.add("troll", 20, 0, hidden=True)
    night.add("goblin", 20, 10)
    night.gm.do("start")
    assert night.gm.view["name"] == "Medium wagon against Goblin"


def test_a_name_of_her_own_outlasts_start(night, wagon):
    night.gm.do("rename", name="The toll road")
    night.gm.do("start")
    assert night.gm.view["name"] == "The toll road"


def test_a_start_that_waits_for_the_upper_hand_is_logged(night):
    night.gm.do("configure", fields={"options": {"rules": "naval"}})
    for x, side in ((0, "Party"), (30, "Foes")):
        night.gm.do("edit", id=night.add("keelboat", x, 0), fields={"side": side})
    night.dice += [10, 11, 20, 1]
    night.gm.do("start")
    assert night.state.game.pending
    assert "The encounter starts. Round 1" in night.screen.log
    assert any("initiative" in line for line in night.screen.log)
    assert any("upper hand" in line for line in night.screen.log)


def test_those_whom_a_new_sea_leaves_swimming_are_put_aboard_with_one_tap(night):
    party = [night.add(kind, 30 + 2 * n, 30) for n, kind in enumerate(["knight", "archer"])]
    ship = night.add("keelboat", 0, 0)
    spoiler = night.spoilers[0]
    assert (spoiler["text"], spoiler["mend"]) == (
        "Knight and 1 more are in the water.",
        "Put aboard Keelboat",
    )
    night.gm.do("mend", spoiler=spoiler["key"])
    assert [night[id].aboard for id in party] == [ship, ship]
    assert night[party[0]].rect != night[party[1]].rect
    assert night[ship].side == "Party"
    assert not any("water" in one["text"] for one in night.spoilers)


@pytest.mark.parametrize("x", range(-3, 4))
def test_nobody_is_left_under_a_ship_that_settles_on_her_berth(night, x):
    night.gm.do("configure", fields={"options": {"rules": "naval"}})
    party = [night.add("knight", n, n) for n in range(-2, 3)]
    ship = night.add("sailing_ship", x, 0)
    under = [id for id in party if night[ship].hull.overlaps(night[id].rect)]
    assert under
    assert {night[id].aboard for id in under} == {ship}


def test_a_boat_that_is_dragged_onto_a_swimmer_takes_her_aboard(night):
    ship, knight = night.add("keelboat", 0, 0), night.add("knight", 30, 30)
    night.gm.do("place", id=ship, x=29, y=29)
    assert (night[knight].aboard, night[ship].side) == (ship, "Party")


def test_one_who_is_dragged_onto_a_taken_seat_gets_a_free_one(night):
    wagon = night.add("heavy_wagon", 0, 0)
    first, second = night.board("knight", wagon), night.add("archer", 20, 20)
    night.gm.do("place", id=second, x=night[first].x, y=night[first].y)
    assert (night[second].aboard, night[second].rect != night[first].rect) == (wagon, True)


def test_the_stock_driver_leaves_when_a_hero_is_given_the_reins(night):
    wagon = night.add("heavy_wagon", 0, 0)
    stock, knight = night[wagon].driver, night.board("knight", wagon)
    seat = night[stock].rect
    night.gm.do("edit", id=wagon, fields={"driver": knight})
    assert night[knight].rect == seat
    assert (night[wagon].driver, stock in night.state.board.things) == (knight, False)


@pytest.mark.parametrize(("kind", "skill"), [("keelboat", None), ("light_wagon", 8)])
def test_a_way_with_horses_steers_no_ship(night, kind, skill):
    vehicle = night.add(kind, 0, 0)
    knight = night.board("knight", vehicle)
    skills = {"driving": 8, "other_skills": [{"name": "Handle Animal", "bonus": 8}]}
    night.gm.do("edit", id=knight, fields=skills)
    night.gm.do("edit", id=vehicle, fields={"driver": knight})
    assert night[knight].driving == skill


@pytest.mark.parametrize(("chosen", "played"), [(None, True), (False, False)])
def test_start_brings_in_the_penalty_for_shooting_into_a_melee(night, chosen, played):
    night.add("knight", 0, 0)
    night.gm.do("configure", fields={"options": {"into_melee": chosen}})
    night.gm.do("start")
    assert night.state.board.options.into_melee is played


def test_a_monster_who_can_sail_takes_the_stock_pilots_place(night):
    night.gm.do("configure", fields={"options": {"rules": "naval"}})
    ship = night.add("sailing_ship", 0, 0)
    pilot, (x, y, _, _) = night[ship].driver, night[ship].hull
    skills = [{"name": "Profession (sailor)", "bonus": 12}]
    figures = {"type": "creature", "hp": 40, "npc": True, "side": "Foes", "other_skills": skills}
    captain = night.gm.do("add", figures=figures, x=x + 1, y=y + 5)["id"]
    assert (night[ship].driver, night[captain].driving) == (captain, 12)
    assert pilot not in night.state.board.things
