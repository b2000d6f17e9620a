"""What is done on a card: by the GM, or by a player for her own pieces."""

from typing import Annotated, Any

from msgspec import Meta

from wideturn.rules.combat.damage import DamageKind
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.fields import (
    Count,
    HitPoints,
    Id,
    Name,
)
from wideturn.rules.model.parts import PartName, PullerNumber
from wideturn.table.commands.messages.command import Command

Pullers = Annotated[tuple[PullerNumber, ...], Meta(max_length=20)]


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


Equipping = KeepSwitch | DropSwitch | KeepPower | DropPower | RestorePowers
Tending = Harm | GiveTemporaryHp | GiveEffect | EndEffect | SetCondition | Equipping
