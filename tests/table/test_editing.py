"""The GM's edits, and what follows from each."""

from itertools import combinations

import msgspec
import pytest

from wideturn.library import catalogue
from wideturn.rules.model.board import Board

DRIVER = "W's driver"
STREET = "a .\n. .\nW W\nW W\nW W"


def test_all_of_the_catalogue_can_be_added_copied_and_turned(table):
    night = table(".")
    for number, kind in enumerate([*catalogue.DESIGNS, *catalogue.CREATURES, *catalogue.OBJECTS]):
        id = night.gm.do("add", kind=kind, x=60 * number, y=0)["id"]
        copy = night.gm.do("copy", id=id)["id"]
        assert not night[copy].rect.overlaps(night[id].rect)
        before = night[id]
        night.gm.do("rotate", id=id)
        night.gm.do("rotate", id=id, left=True)
        assert night[id] == before
        if kind in catalogue.DESIGNS:
            assert night[night[copy].driver].aboard == copy
    assert Board.of(night.state.board.scene()) == night.state.board


def test_harm_breaks_then_wrecks_with_a_sudden_stop(table):
    night = table(W={"speed": 80})
    night.gm.do("harm", id="W", amount=51)
    assert night.gm.told == ["W takes 51 damage.", "W is broken.", "W slows to 50 ft."]
    night.gm.do("harm", id="W", amount=49)
    assert night.screen.told[1] == "W is wrecked."
    assert night.screen.told[2].startswith("W comes to a sudden stop from 50 ft.")
    assert (night["W"].speed, night["W"].driver, night[DRIVER].y) == (0, None, -5)
    night.gm.do("harm", id="W", amount=-500)
    assert night["W"].hp == 100


@pytest.mark.parametrize("mishap", ["prone", "propulsion_destroyed"])
def test_a_crippling_edit_asks_players_for_their_real_dice(table, mishap):
    night = table(W={"speed": 30})
    ana = night.join("Ana", "W", real_dice=True)
    night.gm.edit("W", conditions=[mishap])
    ana.answer(3)
    ana.answer(20)
    assert (night[DRIVER].hp, night[DRIVER].conditions, night["W"].speed) == (47, (), 0)
    assert ana.prompt["seats"] == [ana.viewer.seat.id]


@pytest.mark.parametrize(
    "move",
    [("place", {"x": 5, "y": 6}), ("rotate", {}), ("edit", {"fields": {"x": 5, "facing": "east"}})],
)
def test_riders_go_with_their_vehicle(table, move):
    night = table(STREET)
    night.gm.do(move[0], id="W", **move[1])
    wagon = night["W"]
    assert wagon.rig.locate(wagon.pose, night[DRIVER].rect) == (0, -1, 1, 1)


@pytest.mark.parametrize("id", ["W", "a"])
def test_hit_points_follow_their_maximum(table, id):
    night = table(STREET)
    night.gm.edit(id, max_hp=200)
    assert night[id].hp == 200
    night.gm.do("harm", id=id, amount=10)
    night.gm.edit(id, max_hp=40)
    assert night[id].hp == 40


@pytest.mark.parametrize("id", ["W", DRIVER])
def test_a_vehicle_and_its_driver_have_one_initiative(table, id):
    night = table()
    night.gm.edit(id, initiative=17)
    assert night["W"].initiative == night[DRIVER].initiative == 17


@pytest.mark.parametrize(
    ("id", "fields", "cause"),
    [
        ("W", {"speed": 7}, "speed"),
        ("W", {"speed": 200}, "maximum speed"),
        ("W", {"hp": 101}, "maximum"),
        ("W", {"sped": 5}, 'is it "speed"'),
        ("W", {"driver": "a"}, "not aboard"),
        ("W", {"driver": "nobody"}, "no creature"),
        ("W", {"ram": True, "propulsion": ["pulled"]}, "cannot have a ram"),
        ("W", {"initiative": "nan"}, "initiative"),
        ("a", {"aboard": "a"}, "no vehicle"),
        ("nobody", {}, "nothing with the id"),
    ],
)
def test_a_bad_edit_names_its_cause(table, id, fields, cause):
    assert cause in table(STREET).gm.refusal("edit", id=id, fields=fields)


def test_a_driver_who_is_edited_off_her_vehicle_leaves_its_reins(table):
    night = table()
    night.gm.edit(DRIVER, aboard=None)
    assert night["W"].driver is None


def test_nothing_is_stored_past_the_edge_of_the_world(table):
    night = table(STREET)
    assert "past what a table can hold" in night.gm.refusal("add", kind="galley", x=0, y=-(10**6))
    assert "at most" in night.gm.refusal(
        "build", kind="masonry_wall", block={"x": 0, "y": 0, "width": 1000, "height": 1000}
    )


@pytest.mark.parametrize("hidden", [False, True])
def test_a_removed_vehicle_leaves_passengers_and_players_behind(table, hidden):
    night = table("r")
    wagon = night.gm.do("add", kind="light_wagon", x=9, y=9)["id"]
    driver = night[wagon].driver
    night.gm.edit("r", aboard=wagon)
    night.gm.do("remove", ids=[wagon])
    assert list(night.state.board.things) == ["r"]
    night.gm.do("undo")
    night.join("Ana", wagon)
    night.gm.edit(wagon, hidden=hidden)
    night.gm.do("remove", ids=[wagon])
    assert (night[driver].aboard, night[driver].hidden) == (None, hidden)


def test_walls_come_in_sections_and_paint_replaces_paint(table):
    night = table(".")
    night.gm.do("build", kind="masonry_wall", block={"x": 0, "y": 0, "width": 5})
    night.gm.do("draw_wall", kind="wooden_wall", start=[0, 5], end=[4, 5])
    things = list(night.state.board.things.values())
    assert [wall.width for wall in things[:3]] == [2, 2, 1]
    assert [wall.end for wall in things[3:]] == [(2, 5), (4, 5)]
    night.gm.do("paint", kind="mud", block={"x": 0, "y": 0, "width": 3})
    night.gm.do("paint", kind=None, block={"x": 1, "y": 0})
    assert [patch.x for patch in night.state.board.setting.ground] == [0, 2]


def test_a_long_block_of_house_is_a_row_of_houses(table):
    night = table(".")
    night.gm.do("build", kind="building", block={"x": 0, "y": 0, "width": 17, "height": 4})
    houses = [house.rect for house in night.state.board.things.values()]
    assert houses == [(0, 0, 5, 4), (5, 0, 5, 4), (10, 0, 7, 4)]


def test_one_option_changes_and_the_rest_stay(table):
    night = table(options={"wide_turns": True})
    night.gm.do("configure", fields={"options": {"in_combat": False}})
    assert night.screen.told == ["Combat ends."]
    assert night.state.board.options.wide_turns


def test_an_edit_beneath_a_move_counts_for_the_rest_of_it(table):
    night = table(STREET, W={"speed": 10})
    night.gm.drive("keep_going")
    night.gm.do("remove", ids=["a"])
    crate = night.gm.do("add", kind="crate", x=1, y=1)["id"]
    assert [target["id"] for target in night.gm.prompt["plan"]["targets"]] == [crate]


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("harm", {"id": "W", "amount": 60}),
        ("harm", {"id": "W", "amount": 100}),
        ("remove", {"ids": ["W"]}),
        ("remove", {"ids": [DRIVER]}),
        ("walk", {"id": DRIVER, "x": 9, "y": 9}),
        ("configure", {"fields": {"options": {"in_combat": False}}}),
        ("roll_initiative", {}),
    ],
)
def test_an_edit_cannot_rewrite_a_check_that_was_rolled(table, command, fields):
    night = table(STREET, W={"speed": 10})
    night.gm.drive("keep_going")
    assert "under way" in night.gm.refusal(command, **fields)


def test_what_a_move_has_already_hurt_waits_for_its_end(table):
    night = table("# #\nW W", W={"speed": 10})
    night.join("Ana", "W", real_dice=True).drive("keep_going", hold_course=True)
    night.gm.answer(6)
    assert "under way" in night.gm.refusal("edit", id="#", fields={"hp": 100})


def test_a_design_is_placed_whole_and_at_rest(table):
    night = table()
    horse = {"kind": "horse", "hp": 2, "max_hp": 15, "conditions": ["prone"]}
    figures = msgspec.to_builtins(night["W"]) | {"hp": 1, "speed": 10, "team": [horse]}
    placed = night[night.gm.do("add", figures=figures, x=9, y=9)["id"]]
    assert (placed.hp, placed.speed) == (placed.max_hp, 0)
    assert (placed.team[0].hp, placed.team[0].down) == (15, False)


def test_mud_is_difficult_and_a_stroke_is_sent_by_itself(table):
    night = table(".")
    for x in range(3):
        night.gm.do("paint", kind="mud", block={"x": x, "y": 0})
    mud = {
        "x": 2,
        "y": 0,
        "width": 1,
        "height": 1,
        "kind": "mud",
        "difficult": True,
        "current": None,
    }
    assert night.screen.patch["ground"] == {"removed": [], "added": [[2, mud]]}
    assert "setting" not in night.screen.patch


@pytest.mark.parametrize("kind", ["goblin", "crate", "light_wagon"])
def test_copies_stand_apart(table, kind):
    night = table(".")
    first = night.gm.do("add", kind=kind, x=0, y=0)["id"]
    things = [night[first], *(night[night.gm.do("copy", id=first)["id"]] for _ in range(3))]
    assert not any(one.rect.overlaps(other.rect) for one, other in combinations(things, 2))


def test_no_two_pieces_get_one_name(table):
    night = table(".")
    ids = [night.gm.do("add", kind="goblin", x=x, y=0, hidden=not x)["id"] for x in range(4)]
    night.gm.do("remove", ids=[ids.pop(1)])
    ids.append(night.gm.do("copy", id=ids[-1])["id"])
    ids.append(night.gm.do("add", kind="goblin", x=9, y=0)["id"])
    night.gm.edit(ids[0], hidden=False)
    assert len({night[id].name for id in ids}) == len(ids)


def test_a_second_stroke_of_a_solid_adds_no_second_layer(table):
    night = table(".")
    for x in (0, 0, 1):
        night.gm.do("build", kind="masonry_wall", block={"x": x, "y": 0, "width": 4, "height": 3})
    sections = night.state.board.things.values()
    assert sum(one.width * one.height for one in sections) == 15
    assert not any(one.rect.overlaps(other.rect) for one, other in combinations(sections, 2))
