"""What was read of a paste, for its owner to correct. Nothing is stored."""

from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from wideturn.library.creatures import FOES, PARTY
from wideturn.library.statblocks.reader import read_blocks
from wideturn.library.statblocks.sheet import Doubt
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


def stat_blocks(state: State, viewer: Viewer, paste: Paste) -> StatBlocks:
    if viewer.role not in (Role.GM, Role.PLAYER):
        raise Refusal("forbidden", "Take a seat first.")
    sides = {one.side for one in state.known(viewer.is_gm).board.every(Vehicle)}
    blocks = []
    for _, alike in groupby(read_blocks(paste.text), id):
        (thing, doubts), *others = alike
        if isinstance(thing, Vehicle):
            # No block says whose a vehicle is. The party's is likely to come first.
            thing = replace(thing, side=FOES if PARTY in sides else PARTY, npc=PARTY in sides)
            sides.add(PARTY)
        if not viewer.is_gm:
            doubts = tuple(doubt for doubt in doubts if doubt.field != "side")
        # With an initiative it has a turn, as a bystander has not.
        blocks.append(StatBlock(looks(replace(thing, initiative=0)), doubts, 1 + len(others)))
    return StatBlocks(blocks)
