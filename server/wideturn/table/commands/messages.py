"""Everything that someone can ask a table to do. docs/protocol.md describes each."""

from typing import Annotated, Any

from msgspec import Meta

from wideturn.library.roads import MAX_SEED, Layout
from wideturn.rules.combat.damage import DamageKind
from wideturn.rules.engine.deed import snake_case
from wideturn.rules.engine.formula import MAX_FORMULA
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.current import Current
from wideturn.rules.model.fields import (
    Coordinate,
    Count,
    HitPoints,
    Id,
    Ids,
    Initiative,
    Name,
    Record,
)
from wideturn.rules.model.grid import Facing
from wideturn.rules.model.obstacle import Point
from wideturn.rules.model.parts import PartName, PullerNumber
from wideturn.rules.model.scene import Block, Terrain
from wideturn.rules.model.tactic import Conduct, Tactic
from wideturn.rules.turn.deeds import (
    Drive,
    EndTurn,
    GiveTurn,
    RollInitiative,
    StepIn,
    TurnKey,
    Wait,
)
from wideturn.rules.turn.judging import PlayOn
from wideturn.rules.turn.offers import Acts
from wideturn.rules.turn.preparing import Start

MAX_SPEECH = 300

Pullers = Annotated[tuple[PullerNumber, ...], Meta(max_length=20)]
Title = Annotated[str, Meta(min_length=1, max_length=80)]
Riders = Annotated[list[dict[str, Any]], Meta(max_length=100)]


class Command(Record, frozen=True, tag=snake_case):
    """The deeds of `rules/turn` are commands too."""


class Answer(Command, frozen=True):
    value: Any = None
    """For a roll, None lets the server roll it."""


class TakeBack(Command, frozen=True):
    """Calls off a deed whose first die is still to be rolled."""


class CorrectDie(Command, frozen=True):
    """Takes back the real dice that she has just typed, to be asked for them again."""


class Say(Command, frozen=True):
    text: Annotated[str, Meta(max_length=MAX_SPEECH)]


class RollDice(Command, frozen=True):
    dice: Annotated[str, Meta(max_length=MAX_FORMULA)] = "d20"
    id: Id | None = None
    """The creature for whom they are rolled."""
    bonus: Name = ""
    """The name of a save or a skill of hers."""
    shows: int | None = None
    """What her real dice show. Default: the server rolls."""


# On a card: the GM's, and a player's for her own pieces


class Harm(Command, frozen=True):
    """Damage, or healing if it is negative."""

    id: Id
    amount: HitPoints
    kind: DamageKind = DamageKind.EXACT
    part: PartName = PartName.HULL
    puller: PullerNumber = 0
    qualities: Annotated[tuple[Name, ...], Meta(max_length=12)] = ()
    """Of a weapon, such as magic."""


class GiveEffect(Command, frozen=True):
    id: Id
    effect: dict[str, Any]
    """Read later, so that a refusal can name its faulty field."""
    pullers: Pullers = ()
    """Those of a vehicle's team who get it. Default: the piece itself."""


class EndEffect(Command, frozen=True):
    id: Id
    name: Name
    pullers: Pullers = ()


class GiveTemporaryHp(Command, frozen=True):
    id: Id
    amount: Count


class SetCondition(Command, frozen=True):
    id: Id
    condition: Condition
    on: bool = True
    pullers: Pullers = ()


class KeepSwitch(Command, frozen=True):
    id: Id
    effect: dict[str, Any]
    instead_of: Name = ""
    """The name that it had, if it is being renamed."""


class DropSwitch(Command, frozen=True):
    id: Id
    name: Name


class KeepPower(Command, frozen=True):
    id: Id
    power: dict[str, Any]
    instead_of: Name = ""
    """The name that it had, if it is being renamed."""


class DropPower(Command, frozen=True):
    id: Id
    name: Name


class RestorePowers(Command, frozen=True):
    id: Id


# The GM's


class Overrule(Command, frozen=True):
    success: bool


class SetInitiative(Command, frozen=True):
    turn: TurnKey
    initiative: Initiative


class SetTactic(Command, frozen=True):
    id: Id
    tactic: Tactic | Conduct | None
    alone: bool = False
    """The rest of her group keep theirs."""


class FollowTactic(Command, frozen=True):
    """Lets the tactic play the turn under way."""


class Add(Command, frozen=True):
    """From the catalogue, or from figures of the GM's own; x and y are its middle."""

    x: Coordinate
    y: Coordinate
    kind: Name = ""
    puller: Name = "horse"
    facing: Facing = Facing.NORTH
    figures: dict[str, Any] | None = None
    aboard: Riders | None = None
    """With a vehicle's figures. Without any list, it comes with a stock driver."""
    as_is: bool = False
    """They keep their wounds."""
    hidden: bool = False
    seat: Id | None = None
    """Accepts that seat's proposal: the new piece is hers."""


class Copy(Command, frozen=True):
    id: Id


class Edit(Command, frozen=True):
    id: Id
    fields: dict[str, Any]


class Update(Command, frozen=True):
    """Gives a creature newer figures. She keeps her seat, place, wounds and effects."""

    id: Id
    figures: dict[str, Any]
    seat: Id | None = None
    """Accepts that seat's proposal."""


class Right(Command, frozen=True):
    """Sets an overturned vehicle on its wheels, or a fallen team on its feet."""

    id: Id


class Unhitch(Command, frozen=True):
    id: Id
    puller: PullerNumber = 0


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
    difficult: bool | None = None
    """By default, mud is."""
    current: Current | None = None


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


class LayOut(Command, frozen=True):
    layout: Layout
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)]
    replace: bool = False
    """Without it, any scenery has it refused with `confirm`."""


class ExtendMap(Command, frozen=True):
    """Adds a stretch to a town or a road that was laid out."""


class TakeLesson(Command, frozen=True):
    lesson: Name


class Undo(Command, frozen=True):
    pass


class Redo(Command, frozen=True):
    pass


class Rewind(Command, frozen=True):
    ask: bool = False
    """To be refused with `confirm` if it would remove things."""


class Again(Command, frozen=True):
    """Goes back to Start."""


class Prepare(Command, frozen=True):
    """Goes back to preparing."""

    again: bool = False
    """With the board as it was at Start, and not as it stands."""


class Mend(Command, frozen=True):
    spoiler: Annotated[str, Meta(max_length=100)]
    """The key of something that would spoil the game."""


# Seats and links


class Sit(Command, frozen=True):
    name: Annotated[str, Meta(max_length=30)]
    piece: Id | None = None


class ClaimSeat(Command, frozen=True):
    seat: Id


class AnswerClaim(Command, frozen=True):
    number: int
    grant: bool


class RenewSeat(Command, frozen=True):
    seat: Id


class Take(Command, frozen=True):
    piece: Id


class GiveBack(Command, frozen=True):
    piece: Id


class Propose(Command, frozen=True):
    figures: dict[str, Any] | None
    """None takes it back."""


class Decline(Command, frozen=True):
    seat: Id


class ChooseDice(Command, frozen=True):
    real: bool


class SelfPlay(Command, frozen=True):
    on: bool
    everyone: bool = False
    """Also the pieces that have no tactic, or that a player has left."""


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


Playing = Drive | Answer | TakeBack | Acts | EndTurn | Wait | StepIn
Refereeing = Overrule | GiveTurn | RollInitiative | SetInitiative
Equipping = KeepSwitch | DropSwitch | KeepPower | DropPower | RestorePowers
Tending = Harm | GiveTemporaryHp | GiveEffect | EndEffect | SetCondition | Equipping
Talking = Say | RollDice
Changing = Edit | Right | Unhitch | Place | Rotate
Editing = Add | Update | Copy | Remove | Reveal | Changing
Landscaping = Paint | Build | DrawWall | Restyle | Configure
Mapping = LayOut | ExtendMap
Directing = SetTactic | FollowTactic | PlayOn | Start | Mend
Undoing = Undo | Redo | Rewind | Again | Prepare
Proposing = Propose | Decline
Admitting = Sit | ClaimSeat | AnswerClaim | Unseat | LetIn | RenewSeat | RenewLinks
Seating = Admitting | Take | GiveBack | ChooseDice | Assign | Rename | SelfPlay


class Message(Record, frozen=True):
    id: Annotated[str, Meta(pattern=r"^[!-~]{8,64}$")]
    """Made up by the sender, and sent again unchanged with every retry."""
    revision: Annotated[int, Meta(ge=0, lt=2**31)]
    """The last one that the sender has seen."""
    command: (
        Playing
        | CorrectDie
        | Tending
        | Talking
        | Refereeing
        | Directing
        | Editing
        | Landscaping
        | Mapping
        | TakeLesson
        | Undoing
        | Seating
        | Proposing
    )
