"""What was read of a paste, for its owner to correct. Nothing is stored."""

from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from wideturn.library.creatures import FOES, PARTY
from wideturn.library.statblocks.creature import could_be_a_hero
from wideturn.library.statblocks.reader import read_blocks
from wideturn.library.statblocks.sheet import Doubt
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Record, Refusal
from wideturn.rules.model.vehicle import Vehicle
from wideturn.table.seats import Role, Viewer
from wideturn.table.state import State
from wideturn.table.views.things import ThingView, looks


class Paste(Record, frozen=True):
    text: str


class StatBlock(Struct):
    thing: ThingView
    doubts: tuple[Doubt, ...]
    count: int = 1


class StatBlocks(Struct):
    blocks: list[StatBlock]


_AMONG_HEROES = Doubt("side", "It comes with heroes. Is it of the party, or a foe?")


def _doubts_side(doubts: tuple[Doubt, ...]) -> bool:
    return any(doubt.field == "side" for doubt in doubts)


def _with_likely_side(state: State, newcomer: Creature) -> Creature:
    """That of her namesake. Once the players have their heroes, the GM is pasting foes."""
    present = list(state.board.every(Creature))
    if namesake := next((one for one in present if one.name == newcomer.name), None):
        return replace(newcomer, side=namesake.side, npc=namesake.npc)
    seated = any(state.roster.holder(one.id) for one in present if one.stat_block)
    return replace(newcomer, side=FOES, npc=True) if seated else newcomer


def stat_blocks(state: State, viewer: Viewer, paste: Paste) -> StatBlocks:
    if viewer.role not in (Role.GM, Role.PLAYER):
        raise Refusal("forbidden", "Take a seat first.")
    sides = {one.side for one in state.known(viewer.is_gm).board.every(Vehicle)}
    blocks, read = [], read_blocks(paste.text)
    # Where the heroes are printed like foes, a neutral one cannot be told from a foe.
    heroes = any(one.thing.side == PARTY and _doubts_side(one.doubts) for one in read)
    for _, alike in groupby(read, id):
        (thing, doubts), *others = alike
        sure_foe = thing.side == FOES and not (others or _doubts_side(doubts))
        if heroes and sure_foe and isinstance(thing, Creature) and could_be_a_hero(thing):
            thing, doubts = replace(thing, side=PARTY, npc=False), (_AMONG_HEROES, *doubts)
        if isinstance(thing, Vehicle):
            # No block says whose a vehicle is. The party's is likely to come first.
            thing = replace(thing, side=FOES if PARTY in sides else PARTY, npc=PARTY in sides)
            sides.add(PARTY)
        elif viewer.is_gm and _doubts_side(doubts):
            thing = _with_likely_side(state, thing)
        if not viewer.is_gm:
            doubts = tuple(doubt for doubt in doubts if doubt.field != "side")
        # With an initiative it has a turn, as a bystander has not.
        blocks.append(StatBlock(looks(replace(thing, initiative=0)), doubts, 1 + len(others)))
    return StatBlocks(blocks)
