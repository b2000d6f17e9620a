"""What was read of a paste, for its owner to correct. Nothing is stored."""

from msgspec import Struct

from wideturn.library.statblocks.reader import read_blocks
from wideturn.library.statblocks.sheet import Doubt
from wideturn.rules.model.fields import Record, Refusal
from wideturn.table.seats import Role, Viewer
from wideturn.table.state import State
from wideturn.table.views.things import ThingView, looks


class Paste(Record, frozen=True):
    text: str


class StatBlock(Struct):
    thing: ThingView
    doubts: tuple[Doubt, ...]


class StatBlocks(Struct):
    blocks: list[StatBlock]


def stat_blocks(state: State, viewer: Viewer, paste: Paste) -> StatBlocks:
    if viewer.role not in (Role.GM, Role.PLAYER):
        raise Refusal("forbidden", "Take a seat first.")
    return StatBlocks([StatBlock(looks(one.thing), one.doubts) for one in read_blocks(paste.text)])
