"""What is done beside a foe, by someone who reloads and taps twice."""

import pytest
from playwright.sync_api import expect

from e2e.client import Client
from e2e.hands import double_tap
from tests.rules.drawing import draw
from tests.tactics.test_casters import spell

SWORD = {"name": "Sword", "bonus": 5, "damage": "1d4"}
HERO = {"name": "Ilka", "side": "Party", "initiative": 9, "attacks": [SWORD]}
ORC = {"name": "Orc", "side": "Foes", "npc": True, "initiative": 1, "attacks": [SWORD]}
SMALL = {"width": 360, "height": 640}


def seated(server, person, picture, **pieces):
    link = server.table_of(draw(picture, **pieces).scene())
    return person("phone", viewport=SMALL).open(Client(link).seat("Ann", "a")), link


@pytest.mark.parametrize(("how", "struck"), [("defensively", False), ("and provoke", True)])
def test_she_casts_in_his_reach(server, person, how, struck):
    missile = spell("Magic missile") | {"concentration": 20, "uses": 3}
    ann, link = seated(server, person, "a b", a=HERO | {"powers": [missile]}, b=ORC)
    ann.press("Magic missile", ann.dock)
    ann.press("Orc", ann.dock)
    ann.page.reload()
    expect(ann.button("Cast defensively")).to_contain_text("concentration 100%")
    expect(ann.button(f"Cast {how}")).to_be_in_viewport(ratio=1)
    server.load_dice(15)
    double_tap(ann, f"Cast {how}")
    view = Client(link).view
    assert (view["things"]["a"]["powers"][0]["used"], view["turn"]) == (1, "a")
    assert (view["things"]["a"]["hp"] < 50) is struck


def test_she_finishes_him_once(server, person):
    held = ORC | {"conditions": ["paralyzed"], "fortitude": 90}
    ann, link = seated(server, person, "a b", a=HERO, b=held)
    ann.press("Orc", ann.dock)
    double_tap(ann, "Coup de grace")
    view = Client(link).view
    assert (42 <= view["things"]["b"]["hp"] <= 48, view["turn"]) == (True, "a")


def test_she_wakes_a_friend_and_strikes_at_one_who_shoots(server, person):
    bow = {"name": "Bow", "bonus": 0, "damage": "1", "range": 90}
    asleep = {"name": "Odo", "side": "Party", "conditions": ["asleep"]}
    ann, link = seated(server, person, "c a b", a=HERO, b=ORC | {"attacks": [bow]}, c=asleep)
    double_tap(ann, "Wake Odo")
    ann.pause()
    ann.press("End turn")
    Client(link).do("attack", id="b", target="a", attack=bow)
    ann.page.reload()
    expect(ann.dock).to_contain_text("Orc gives Ilka an attack of opportunity by shooting.")
    server.load_dice(15, 4)
    double_tap(ann, "Attack")
    things = Client(link).view["things"]
    assert (things["b"]["hp"], "asleep" in things["c"]["conditions"]) == (46, False)


def test_two_who_share_a_square_are_each_tapped(server, person):
    scene = draw("a b", a=HERO | {"conditions": ["prone"]}, b=ORC | {"x": 0}).scene()
    gm = person().open(server.table_of(scene))
    for name in ("Orc", "Ilka"):
        gm.piece(name).click()
        expect(gm.page.get_by_role("region", name=f"Selected: {name}")).to_be_visible()


def test_a_second_tap_opens_the_card_of_the_body_underfoot(server, person):
    scene = draw("a b", a=HERO | {"hp": -2, "max_hp": 9, "ac": 15}, b=ORC | {"x": 0}).scene()
    gm = person().open(link := server.table_of(scene))
    for name in ("Orc", "Ilka"):
        gm.tap_square(0, 0)
        expect(gm.page.get_by_role("region", name=f"Selected: {name}")).to_be_visible()
    assert sum(value for _, value in Client(link).view["things"]["a"]["now"]["ac"]) == 10


@pytest.mark.parametrize(("crowd", "words"), [("c", True), ("cdefghijk", False)])
def test_the_arrow_to_a_far_foe_makes_way_for_a_melee(server, person, crowd, words):
    rows = [["."] * 64 for _ in range(9)]
    rows[4][0], rows[4][-1] = "a", "b"
    for id, y in zip(crowd, (4, 3, 5, 2, 6, 1, 7, 0, 8), strict=False):
        rows[y][3] = id
    friends = {id: {"name": f"Guard {id}", "side": "Party"} for id in crowd}
    ann, _ = seated(server, person, "\n".join(map(" ".join, rows)), a=HERO, b=ORC, **friends)
    arrow = ann.page.locator(".edge-arrow")
    expect(arrow).to_have_accessible_name("Orc 315 ft, out of sight")
    expect(arrow.get_by_text("Orc")).to_have_count(int(words))
    if words:
        box, guard = arrow.bounding_box(), ann.piece("Guard c").bounding_box()
        assert box["y"] + box["height"] <= guard["y"] or guard["y"] + guard["height"] <= box["y"]
