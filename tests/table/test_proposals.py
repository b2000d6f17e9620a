"""A player brings her own character."""

import msgspec
import pytest

from tests.library.blocks import BARGE, CUTTER, STRIDER, TAMSIN
from tests.table.evening import sent
from wideturn.library.statblocks.reader import read_blocks
from wideturn.rules.model.fields import Refusal
from wideturn.table.views.pasted import Paste, stat_blocks

FIGURES = sent(msgspec.to_builtins(read_blocks(TAMSIN)[0].thing))


@pytest.fixture
def evening(table):
    return table("W W . a\nW W . .")


@pytest.fixture
def ana(evening):
    ana = evening.join("Ana")
    ana.do("propose", figures=FIGURES)
    return ana


def test_it_waits_through_a_restart_and_is_hers_once_placed(evening, ana):
    seat = ana.viewer.seat.id
    evening.restart()
    assert evening.gm.view["proposals"][seat]["max_hp"] == 31
    assert "proposals" not in ana.view
    assert ana.view["seats"][0]["proposes"] == "Tamsin Reed"

    id = evening.gm.do("add", x=6, y=6, figures=FIGURES, seat=seat)["id"]
    assert ana.patch["things"][id]["seat"] == seat
    assert ana.told == ["Ana plays Tamsin Reed."]
    assert evening.gm.patch["proposals"] == {}
    assert "any more" in evening.gm.refusal("add", x=7, y=7, figures=FIGURES, seat=seat)


@pytest.mark.parametrize("how", ["undo", "rewind"])
def test_it_waits_again_once_its_acceptance_is_undone(evening, ana, how):
    gm, seat = evening.gm, ana.viewer.seat.id
    id = gm.do("add", x=6, y=6, figures=FIGURES, seat=seat)["id"]
    gm.do(how)
    assert gm.view["proposals"][seat]["name"] == "Tamsin Reed"
    gm.do("redo")
    assert (gm.view["proposals"], ana.view["things"][id]["seat"]) == ({}, seat)
    gm.do("remove", ids=[id])
    assert gm.view["proposals"] == {}


def test_a_paste_gives_the_party_one_ship_and_everyone_a_turn(evening):
    read = stat_blocks(evening.table.state, evening.gm.viewer, Paste(BARGE + STRIDER + CUTTER))
    things = [sent(msgspec.to_builtins(block.thing)) for block in read.blocks]
    assert [one["side"] for one in things] == ["Party", "Foes", "Foes"]
    assert [one["npc"] for one in things] == [False, True, True]
    id = evening.gm.do("add", x=9, y=9, figures=things[1])["id"]
    assert id in [turn["key"] for turn in evening.gm.view["order"]]


def test_once_a_player_has_her_hero_a_doubtful_block_is_a_foe_unless_it_is_hers(evening, ana):
    def side_of(name):
        text = TAMSIN.replace("Tamsin Reed", f"{name} CR 3")
        (block,) = stat_blocks(evening.table.state, evening.gm.viewer, Paste(text)).blocks
        return block.thing.side

    assert side_of("Roke") == "Party"
    evening.gm.do("add", x=6, y=6, figures=FIGURES, seat=ana.viewer.seat.id)
    assert (side_of("Roke"), side_of("Tamsin Reed")) == ("Foes", "Party")


def test_a_newer_block_keeps_her_seat_place_wounds_and_effects(evening, ana):
    gm, seat = evening.gm, ana.viewer.seat.id
    id = gm.do("add", x=6, y=6, figures=FIGURES, seat=seat)["id"]
    gm.do("harm", id=id, amount=10)
    gm.do("give_effect", id=id, effect={"name": "Bless", "rounds": 3})
    gm.edit(id, temporary_hp=4, switches=[{"name": "Stance"}])
    old = evening[id]
    text = TAMSIN.replace("hp 31", "hp 40").replace("AC 19", "AC 20").replace("+9/+4", "+10/+5")
    newer = sent(msgspec.to_builtins(read_blocks(text)[0].thing))
    ana.do("propose", figures=newer)
    gm.do("update", id=id, figures=newer, seat=seat)
    new = evening[id]
    assert (new.hp, new.max_hp, new.ac, new.flat_footed_ac) == (30, 40, 20, 15)
    assert (new.attacks[-1].again, "hp 40" in new.stat_block) == ((5,), True)
    assert (new.rect, new.effects, new.colour) == (old.rect, old.effects, old.colour)
    assert (new.temporary_hp, new.switches) == (4, old.switches)
    assert (ana.view["things"][id]["seat"], gm.view["proposals"]) == (seat, {})
    assert "Only the GM" in ana.refusal("update", id=id, figures=newer)
    assert "Only a creature" in gm.refusal("update", id="W", figures=newer)
    gm.do("undo")
    assert evening[id] == old


@pytest.mark.parametrize(("hp", "max_hp", "after"), [(-2, 60, -2), (5, 10, 1)])
def test_newer_figures_neither_raise_nor_fell_her(evening, hp, max_hp, after):
    evening.gm.edit("a", hp=hp, max_hp=31)
    evening.gm.do("update", id="a", figures=FIGURES | {"max_hp": max_hp})
    assert evening["a"].hp == after


def test_each_gets_a_colour_of_her_own_and_a_pack_shares_one(evening):
    def add(x, **figures):
        return evening[evening.gm.do("add", x=x, y=9, figures=FIGURES | figures)["id"]].colour

    assert len({add(x, name=f"Hero {'ABCDE'[x]}") for x in range(5)}) == 5
    assert add(6, name="Thug", npc=True) == add(7, name="Thug", npc=True) != ""


def test_the_gm_declines_it(evening, ana):
    evening.gm.do("decline", seat=ana.viewer.seat.id)
    assert ana.told == ["The GM declines Ana’s Tamsin Reed."]
    assert evening.gm.view["proposals"] == {}


def test_she_replaces_it_or_takes_it_back(evening, ana):
    ana.do("propose", figures=FIGURES | {"name": "Tam"})
    assert [one["name"] for one in evening.gm.view["proposals"].values()] == ["Tam"]
    ana.do("propose", figures=None)
    assert evening.gm.view["proposals"] == {}


def test_it_leaves_with_her_seat(evening, ana):
    seat = ana.viewer.seat.id
    evening.gm.do("unseat", seat=seat)
    evening.gm.do("let_in", seat=seat)
    assert evening.gm.view["proposals"] == {}


def test_she_sets_nothing_that_is_the_gms(ana):
    ana.do("propose", figures=FIGURES | {"npc": True, "hidden": True, "initiative": 99})
    waiting = ana.viewer.seat.proposal
    assert (waiting.npc, waiting.hidden, waiting.initiative) == (False, False, None)


def test_who_may_do_what(evening, ana):
    seat = ana.viewer.seat.id
    assert "Only the GM" in ana.refusal("add", x=6, y=6, figures=FIGURES, seat=seat)
    assert "Only the GM" in evening.join("Ben").refusal("decline", seat=seat)
    assert "with a seat" in evening.guest.refusal("propose", figures=FIGURES)
    assert "a creature" in ana.refusal("propose", figures={"type": "object", "hp": 5})
    assert "max_hp" in ana.refusal("propose", figures=FIGURES | {"max_hp": 0})
    with pytest.raises(Refusal, match="Take a seat"):
        stat_blocks(evening.state, evening.screen.viewer, Paste(TAMSIN))


def test_a_neutral_hero_is_asked_about_when_she_comes_with_others(evening):
    def sides(*alignments):
        head = "Hero {0} CR 3\nXP 800\nHalfling rogue 4\n{0} Small humanoid (halfling)\n"
        rest = "Init +4; Senses Perception +9\nDEFENSE\nAC 18, touch 15\nhp 25 (4d8+4)\n\n"
        text = "".join(head.format(one) + rest for one in alignments)
        blocks = stat_blocks(evening.table.state, evening.gm.viewer, Paste(text)).blocks
        return [(one.thing.side, any(d.field == "side" for d in one.doubts)) for one in blocks]

    assert sides("NG", "CN", "NE") == [("Party", True), ("Party", True), ("Foes", False)]
    assert sides("CN") == [("Foes", False)]
