"""Everything that someone can ask a table to do. docs/protocol.md describes each."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from wideturn.rules.driving.actions import Declaration
from wideturn.rules.engine.questions import Ids
from wideturn.rules.model.creature import Feat
from wideturn.rules.model.fields import Coordinate, HitPoints, Id, Modifier, Name, Record
from wideturn.rules.model.grid import Facing
from wideturn.rules.model.obstacle import Point
from wideturn.rules.model.scene import Block, Terrain

Title = Annotated[str, Meta(min_length=1, max_length=80)]
TurnKey = Annotated[str, Meta(max_length=100)]


def _snake_case(name: str) -> str:
    return "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in name)[1:]


class Command(Record, frozen=True, tag=_snake_case):
    pass


# Playing


class Drive(Command, frozen=True):
    declared: Declaration


class Answer(Command, frozen=True):
    value: Any = None
    """For a roll, None lets the server roll it."""


class Walk(Command, frozen=True):
    id: Id
    x: Coordinate
    y: Coordinate


class TakeReins(Command, frozen=True):
    id: Id
    driving: Modifier | None = None
    feats: Annotated[tuple[Feat, ...], Meta(max_length=2)] = ()


class EndTurn(Command, frozen=True):
    pass


class Wait(Command, frozen=True):
    how: Literal["delay", "ready"]


class StepIn(Command, frozen=True):
    turn: TurnKey


# The GM's


class Overrule(Command, frozen=True):
    success: bool


class GiveTurn(Command, frozen=True):
    turn: TurnKey


class RollInitiative(Command, frozen=True):
    pass


class SetInitiative(Command, frozen=True):
    turn: TurnKey
    initiative: Modifier


class Add(Command, frozen=True):
    """From the catalogue, or from figures of the GM's own; x and y are its middle."""

    x: Coordinate
    y: Coordinate
    kind: Name = ""
    puller: Name = "horse"
    facing: Facing = Facing.NORTH
    figures: dict[str, Any] | None = None
    hidden: bool = False


class Copy(Command, frozen=True):
    id: Id


class Edit(Command, frozen=True):
    id: Id
    fields: dict[str, Any]


class Harm(Command, frozen=True):
    """Hit points lost after any hardness, or regained if negative."""

    id: Id
    amount: HitPoints


class Place(Command, frozen=True):
    id: Id
    x: Coordinate
    y: Coordinate


class Rotate(Command, frozen=True):
    id: Id
    left: bool = False


class Remove(Command, frozen=True):
    ids: Ids


class Reveal(Command, frozen=True):
    turn: TurnKey


class Paint(Command, frozen=True):
    block: Block
    kind: Terrain | None
    """None erases."""
    difficult: bool = False


class Build(Command, frozen=True):
    """Fills a block with a catalogue object, in sections."""

    block: Block
    kind: Name
    hidden: bool = False


class DrawWall(Command, frozen=True):
    start: Point
    end: Point
    kind: Name


class Restyle(Command, frozen=True):
    """Builds a thin wall anew, of another material."""

    id: Id
    kind: Name


class Configure(Command, frozen=True):
    """Fields of the scene's setting. Options that are left out stay as they are."""

    fields: dict[str, Any]


class Undo(Command, frozen=True):
    pass


class Redo(Command, frozen=True):
    pass


class Rewind(Command, frozen=True):
    pass


# Seats and links


class Sit(Command, frozen=True):
    name: Annotated[str, Meta(max_length=30)]
    piece: Id | None = None


class Take(Command, frozen=True):
    piece: Id


class GiveBack(Command, frozen=True):
    piece: Id


class ChooseDice(Command, frozen=True):
    real: bool


class Assign(Command, frozen=True):
    piece: Id
    seat: Id | None


class Unseat(Command, frozen=True):
    seat: Id


class LetIn(Command, frozen=True):
    seat: Id


class RenewLinks(Command, frozen=True):
    gm: bool = False
    key: Annotated[str, Meta(pattern=r"^[\w-]{22,64}$")] | None = None
    """The GM's new key, if she has made one, so that she has it even if the answer is lost."""


class Rename(Command, frozen=True):
    name: Title


Playing = Drive | Answer | Walk | TakeReins | EndTurn | Wait | StepIn
Refereeing = Overrule | GiveTurn | RollInitiative | SetInitiative
Editing = Add | Copy | Edit | Harm | Place | Rotate | Remove | Reveal
Landscaping = Paint | Build | DrawWall | Restyle | Configure
Undoing = Undo | Redo | Rewind
Seating = Sit | Take | GiveBack | ChooseDice | Assign | Unseat | LetIn | RenewLinks | Rename


class Message(Record, frozen=True):
    id: Annotated[str, Meta(pattern=r"^[!-~]{8,64}$")]
    """Made up by the sender, and sent again unchanged with every retry."""
    revision: Annotated[int, Meta(ge=0, lt=2**31)]
    """The last one that the sender has seen."""
    command: Playing | Refereeing | Editing | Landscaping | Undoing | Seating
