"""What the table tells of those who are down."""

import pytest

from tests.table.casting import aim, wizard
from tests.table.evening import unfolded
from wideturn.table.views.ranges import Looker
from wideturn.table.views.recap import recap

HERO = {"side": "Party", "initiative": 9, "hp": 20, "max_hp": 20}
FOE = {"side": "Foes", "npc": True, "initiative": 1, "group": "Orcs", "max_hp": 20}


def test_fallen_foes_share_a_line_that_tells_players_none_of_their_figures(table):
    foes = {id: FOE | {"hp": hp} for id, hp in zip("bcde", (-2, -9, -1, 20), strict=True)}
    night = table("a b c d e", a=HERO, **foes, options={"dying": True})
    ana = night.join("Ana", "a")
    night.dice.extend((3, 4, 15))
    ana.do("end_turn")
    told = "b and c fail to stabilise, and lose 1 hit point each. c is dead. d is stable."
    assert (ana.told, night.gm.told, night["b"].hp) == ([told], [told], -3)
    assert not ana.patch["cues"]
    first, own = (unfolded(one.patch["lines"])[0] for one in (night.gm, ana))
    assert first["text"].endswith("loses 1 hit point: 3 − 2 = 1 against DC 10.")
    assert own["text"].endswith("loses 1 hit point (d20 roll: 3).")
    assert [one["terms"] for one in own["sums"]] == [[["d20", 3]]]


@pytest.mark.parametrize(
    ("amount", "told", "grave"),
    [
        (0, "c is dying.", True),
        (-1, "c was dying, and is now stable.", True),
        (50, "c was dying, and is now dead.", True),
        (-10, "c was dying, and is conscious again.", False),
    ],
)
def test_the_recap_keeps_the_order_of_events_and_says_how_one_who_dropped_is_now(
    table, amount, told, grave
):
    night = table("a b c", a=HERO, b=FOE, c=HERO | {"initiative": 0.5}, options={"dying": True})
    ana = night.join("Ana", "a")
    ana.do("end_turn")
    for id, points in (("a", 1), ("c", 25), *[("c", amount)] * bool(amount)):
        night.gm.do("harm", id=id, amount=points)
    first, second, *_ = recap(night.table, ana.viewer, Looker("a")).lines
    assert (first.befell, first.grave) == (("a",), ())
    assert (second.text.endswith(told), bool(second.grave)) == (True, grave)


def test_a_cure_lists_the_neediest_first(table):
    hurt, stable, dying = ({**HERO, "hp": hp} for hp in (5, -1, -2))
    friends = {"b": HERO, "c": hurt, "d": stable | {"stable": True}, "e": dying}
    night = table("a b c d e", a=wizard("Cure light wounds"), **friends)
    likely = aim(night, night.join("Ana", "a"), power=0)[0].likely
    assert [one.id for one in likely] == [*"edcab"]


def test_a_channel_says_whom_it_wakes(table):
    wave = {"name": "Channel", "heals": "9", "shape": "burst", "size": 30}
    foes = {id: FOE | {"hp": -2} for id in "bc"}
    night = table("a b c", a=wizard(powers=[wave]), **foes)
    night.gm.do("cast", id="a", power=wave, targets=["a"])
    assert night.screen.told[0].endswith("b and c are conscious again.")


@pytest.mark.parametrize(
    "plight", [{"hp": -7}, {"hp": -7, "stable": True}, {"conditions": ["paralyzed"]}]
)
def test_the_card_of_one_who_is_helpless_has_the_ac_that_is_left(table, plight):
    night = table("a b", a=HERO, b=FOE | {"ac": 15, "touch_ac": 12, "flat_footed_ac": 13} | plight)
    now = night.gm.view["things"]["b"]["now"]
    assert [sum(value for _, value in now[ac]) for ac in ("ac", "touch_ac")] == [8, 5]


def test_the_last_of_a_group_goes_by_her_own_name(table):
    night = table("a b c", a=HERO, b=FOE, c=FOE)
    assert night.gm.view["order"][-1]["name"] == "Orcs"
    night.gm.edit("b", hp=-99)
    assert [one.view["order"][-1]["name"] for one in (night.gm, night.screen)] == ["c", "c"]
