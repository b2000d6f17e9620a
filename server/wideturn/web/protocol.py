"""All that a socket carries, by event. docs/protocol.md describes it, and the browser's types are
made from it.
"""

from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import asdict

from wideturn.rules.driving.actions import Declaration
from wideturn.rules.model.fields import Id, Record
from wideturn.rules.model.obstacle import Position
from wideturn.table.commands.messages import Message
from wideturn.table.history import Receipt
from wideturn.table.state import State
from wideturn.table.views.advice import Advice
from wideturn.table.views.banks import Laying, Shots
from wideturn.table.views.cards import Hand
from wideturn.table.views.offers import Destination, Measure
from wideturn.table.views.pasted import Paste, StatBlocks
from wideturn.table.views.plan import Plan
from wideturn.table.views.powers import Aimed, Pointing, PowerArea, StockPowers, Training
from wideturn.table.views.previews import Preview
from wideturn.table.views.prompts import PathPrompt, prompt
from wideturn.table.views.queries import Spoilers, Wanted, Wholes
from wideturn.table.views.ranges import Looker, Ranges
from wideturn.table.views.recap import Recap
from wideturn.table.views.replay import EarlierLines, Moment, Replay
from wideturn.table.views.ruler import Reading, Ruler
from wideturn.table.views.sheets import Sheets
from wideturn.table.views.sketch import Sketch
from wideturn.table.views.spacing import Placing, Spacing
from wideturn.table.views.targets import Sizing, TargetOffers
from wideturn.table.views.things import ThingView
from wideturn.table.views.view import View, ViewPatch
from wideturn.web.invite import Invitation, SeatLink, WhoseSeat

Span = Annotated[float, Meta(gt=0, le=1_000_000)]


class Credentials(Record, frozen=True):
    table: Id
    key: Id


class Pointer(Record, frozen=True):
    x: Position
    y: Position


class Ping(Pointer, frozen=True):
    name: str


class Camera(Pointer, frozen=True):
    width: Span
    height: Span


class Tab(Struct, frozen=True):
    tab: str


class Presence(Tab, frozen=True):
    who: str
    """A seat's id, or a role."""
    new: bool


class DrawnPlan(Plan, kw_only=True):
    revision: int


class WholeView(Struct):
    view: View


class OwnPlan(Struct):
    plan: DrawnPlan


class DesignedThing(Struct):
    thing: ThingView


class Standing(Struct):
    revision: int


class Done(Struct):
    pass


class Refused(Struct):
    code: str
    message: str
    plain: str
    """The message for a page, on which the control that was used says which field is meant."""


ASKED: dict[str, tuple[Any, type[Struct]]] = {
    "command": (Message, Receipt),
    "view": (Any, WholeView),
    "hand": (Declaration, Hand),
    "preview": (Declaration, Preview),
    "plan": (Sketch, OwnPlan),
    "measure": (Destination, Measure),
    "target": (Sizing, TargetOffers),
    "aim": (Laying, Shots),
    "cast": (Pointing | None, Aimed),
    "stock": (Training, StockPowers),
    "ranges": (Looker, Ranges),
    "ruler": (Ruler, Reading),
    "spacing": (Placing, Spacing),
    "advice": (Any, Advice),
    "spoilers": (Any, Spoilers),
    "figures": (dict[str, Any], DesignedThing),
    "whole": (Wanted, Wholes),
    "statblock": (Paste, StatBlocks),
    "replay": (Moment, Replay),
    "log": (Moment, EarlierLines),
    "recap": (Looker, Recap),
    "sheets": (Any, Sheets),
    "invite": (Any, Invitation),
    "seat_link": (WhoseSeat, SeatLink),
    "here": (Any, Standing),
    "point": (Pointer, Done),
    "camera": (Camera, Done),
}
"""From a client: what each event takes, and what it is answered with."""

TOLD: dict[str, Any] = {
    "view": View,
    "patch": ViewPatch,
    "plan": DrawnPlan,
    "here": Presence,
    "gone": Tab,
    "point": Ping,
    "camera": Camera,
    "area": PowerArea,
    "readdressed": None,
    "shut_out": None,
}
"""From the server."""


def drawn_plan(state: State, gm: bool) -> DrawnPlan | None:
    """None if it is a secret."""
    waiting = prompt(state, gm)
    if not isinstance(waiting, PathPrompt):
        return None
    return DrawnPlan(**asdict(waiting.plan), revision=state.revision)
