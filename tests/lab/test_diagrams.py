from itertools import product

import msgspec
import pytest

from wideturn.lab.presets import PRESETS
from wideturn.lab.view import LabView, table_start, view
from wideturn.library.catalogue import DESIGNS
from wideturn.rules.driving.actions import Action
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.grid import Facing, Step
from wideturn.rules.resolve import Order, RestingPlace, resolve


def highest(dice):
    return dice.totals[-1]


def no_dice(dice):
    raise AssertionError(f"{dice} was thrown")


def shown(throw=highest, **parameters):
    return view([(name, str(value)) for name, value in parameters.items()], throw)


def scene(given):
    return table_start(given.items()).board.scene("")


def marked(diagram, name):
    return [mark for mark in diagram.marks if mark.__struct_config__.tag == name]


def fates(diagram):
    return {
        id: "sheltered" if found.sheltered else (found.maneuver, found.chance)
        for id, found in diagram.verdicts.items()
    }


def test_a_two_by_four_rig_turning_left():
    standard, wide = shown(width=2, length=4).diagrams
    assert marked(standard, "landing")[0].rect == (-2, -2, 4, 2)
    assert marked(wide, "area")[0].rect == (-2, -4, 4, 4)
    assert marked(wide, "edge")[0].line == [(0, 0), (2, 0)]
    assert [corner.at for corner in marked(wide, "corner")] == [(2, 0), (-2, -4)]
    assert (standard.placements[-1], wide.placements[-1]) == ((0, -1, -90), (0, -3, -90))


@pytest.mark.parametrize("facing", Facing)
@pytest.mark.parametrize("turn", ["left", "right"])
def test_the_diagram_ends_where_a_played_turn_does(facing, turn):
    given = {"vehicle": "keelboat", "facing": facing, "turn": turn}
    order = Order(vehicle="vehicle", action=Action.TURN, path=(Step(f"turn_{turn}"),))
    played = resolve(scene(given), order, highest)
    wide, area = shown(**given).diagrams[1], played.turning_area
    assert marked(wide, "area")[0].rect == (area.x, area.y, area.size, area.size)
    assert wide.placements[-1][:2] == played.scene.vehicles[0].rect.centre
    assert list(Facing)[wide.placements[-1].angle // 90 % 4] == played.scene.vehicles[0].facing


@pytest.mark.parametrize("tab", ["turns", "swerves"])
@pytest.mark.parametrize(
    "given",
    [
        *({"vehicle": kind} for kind in DESIGNS),
        *({"width": w, "length": n} for w in (1, 100) for n in (1, 100)),
        {"speed": 5},
    ],
    ids=str,
)
def test_every_vehicle_has_a_whole_walk(given, tab):
    lesson = shown(tab=tab, things="tree:0:1,ogre:-2:0", **given)
    assert msgspec.json.decode(msgspec.json.encode(lesson), type=LabView).title == lesson.title
    assert [len(diagram.placements) for diagram in lesson.diagrams] == [len(lesson.walk)] * 2
    assert all(sentence.count(". ") == 0 for _, sentence in lesson.walk)


@pytest.mark.parametrize("facing", Facing)
def test_only_the_wide_turn_hits_the_bystander(facing):
    standard, wide = shown(preset="bystander", facing=facing).diagrams
    # CMB +1, driver +12, wide turn −10, against CMD 10: a 7 or better.
    assert (fates(standard), fates(wide)) == ({}, {"commoner-1": ("overrun", 0.7)})


def test_both_turns_agree_for_a_square_vehicle():
    standard, wide = shown(preset="square").diagrams
    assert standard.placements[-1] == wide.placements[-1]
    assert standard.verdicts.keys() == wide.verdicts.keys() == {"troll-1"}


def test_a_wall_shelters_a_creature_from_the_standard_turn_alone():
    standard, wide = shown(things="masonry_wall:-2:0,goblin:1:1:push").diagrams
    assert fates(standard) == {"masonry_wall-1": ("ram", None), "goblin-1": "sheltered"}
    assert fates(wide)["goblin-1"] == ("bull_rush", 0.65)


def test_the_books_example_is_wrecked_on_the_second_object_and_overruns_on():
    steps = [shown(no_dice, preset="book", resolved=n).resolution for n in range(1, 6)]
    assert [step.things[0].state for step in steps] == ["broken", *["wrecked"] * 4]
    told = [contact.text for contact in steps[-1].contacts]
    assert ["rams" in text for text in told] == [True, True, False, False, False]
    assert all("overrun" in text for text in told[2:])
    assert [len(step.places) for step in steps] == [0, 0, 0, 0, 4]


def test_one_at_a_time_comes_to_the_same_as_the_whole_turn():
    given = {"preset": "book", "order": "3,2,5,1,4"}
    last = shown(resolved=5, rest="-4:-4:west", **given).resolution
    order = Order(
        vehicle="vehicle",
        action=Action.TURN,
        path=(Step.TURN_LEFT,),
        sequence=("goblin-1", "fountain-1", "commoner-1", "tree-1", "orc-1"),
        rest=RestingPlace(-4, -4, Facing.WEST),
        rolls={Purpose.CHECK: (20,)},
    )
    played = resolve(scene(given), order, highest)
    things = (*played.scene.vehicles, *played.scene.creatures, *played.scene.objects)
    assert last.queue == [contact.target for contact in played.contacts]
    assert {t.id: (t.hp, t.rect) for t in last.things} == {t.id: (t.hp, t.rect) for t in things}


def test_the_rolls_so_far_are_never_thrown_again():
    first = shown(preset="galley", resolved=2).resolution
    rolls = ",".join(map(str, first.rolls))
    assert shown(no_dice, preset="galley", resolved=2, rolls=rolls).resolution == first


def test_a_hull_broken_by_a_ram_lowers_the_next_chance():
    given = {"hp": 60, "things": "tree:-2:2,orc:1:1"}
    before, after = (shown(resolved=n, **given).diagrams[1].verdicts["orc-1"] for n in (0, 1))
    assert (before.bonus, after.bonus) == (4, 2)


def test_swerves_cost_five_then_ten_and_a_slide_may_fall_short():
    swerves, slide = shown(tab="swerves", things="crate:0:2").diagrams
    assert [label.text for label in marked(swerves, "squares_label")] == ["5 ft", "5 ft", "10 ft"]
    assert marked(slide, "squares")[0].rects == [(0, -n, 2, 1) for n in (1, 2, 3, 4)]
    assert slide.verdicts["crate-1"].reached == 0.5


def test_a_push_that_shifts_the_next_target_is_still_one_contact():
    given = {"skill": 40, "things": "goblin:-1:1:push,orc:-1:0"}
    first, both = (shown(resolved=n, **given).resolution for n in (1, 2))
    assert "bull rushes Orc" in first.contacts[0].text
    assert (first.contacts, first.ending) == (both.contacts[:1], [])
    assert "overruns Orc" in both.contacts[1].text
    assert both.ending == ["Vehicle makes a wide turn to the left, facing west."]


def test_a_contact_leaves_no_trace_before_its_turn():
    given = {"things": "tree:-2:2,crate:1:1"}
    assert shown(no_dice, **given).resolution.rolls == []
    first = shown(resolved=1, **given).resolution
    assert (len(first.rolls), "Crate" in first.contacts[0].text) == (1, False)
    assert [thing.state for thing in first.things[2:]] == ["damaged", "sound"]


@pytest.mark.parametrize("facing", Facing)
@pytest.mark.parametrize("turn", ["left", "right"])
@pytest.mark.parametrize(("width", "length"), [(6, 2), (9, 1), (1, 9), (4, 4)])
def test_the_frame_holds_the_rig_at_every_step(width, length, turn, facing):
    lesson = shown(width=width, length=length, turn=turn, facing=facing)
    west, north, across, down = lesson.frame
    for x, y, angle in (at for diagram in lesson.diagrams for at in diagram.placements):
        for dx, dy in product((-width / 2, width / 2), (-length / 2, length / 2)):
            corner = complex(x, y) + complex(dx, dy) * 1j ** (angle / 90)
            assert west - 0.01 < corner.real < west + across + 0.01
            assert north - 0.01 < corner.imag < north + down + 0.01


@pytest.mark.parametrize("preset", PRESETS)
def test_an_example_makes_its_point_to_either_side(preset):
    left, right = (shown(preset=preset, turn=turn) for turn in ("left", "right"))
    assert [*map(fates, right.diagrams)] == [*map(fates, left.diagrams)]
    turned = view((left.parameters | {"turn": "right"}).items(), edited="turn")
    assert turned.things == right.things
