"""The parts of a vehicle that have hit points of their own."""

from enum import auto
from typing import Annotated, NamedTuple

from msgspec import Meta, field
from msgspec.structs import force_setattr

from wideturn.rules.model.fields import (
    UNSTATED,
    Count,
    HitPoints,
    MaxHitPoints,
    Modifier,
    Name,
    Record,
    Word,
    unstated,
)


class Part(Record, frozen=True, kw_only=True):
    max_hp: MaxHitPoints
    hp: Annotated[HitPoints, Meta(description="Default: max_hp.")] = field(default_factory=unstated)
    hardness: Count = 0

    def __post_init__(self) -> None:
        if self.hp == UNSTATED:
            force_setattr(self, "hp", self.max_hp)

    @property
    def state(self) -> str:
        if self.hp <= 0:
            return "destroyed"
        if self.hp * 2 < self.max_hp:
            return "broken"
        return "damaged" if self.hp < self.max_hp else "sound"


class PropulsionKind(Word):
    SAILS = auto()
    DIRIGIBLE = auto()
    ENGINE = auto()


class PropulsionPart(Part, frozen=True, kw_only=True):
    """Propulsion that is built in, and not a team or rowers."""

    kind: PropulsionKind

    @property
    def name(self) -> str:
        return self.kind.capitalize()


class Device(Part, frozen=True, kw_only=True):
    """What the driver steers with."""

    name: Name = "Driving device"
    ac: Modifier = 10


class Oars(Part, frozen=True, kw_only=True):
    hardness: Count = 5

    @property
    def name(self) -> str:
        return "Oars"

    @property
    def state(self) -> str:
        """They break once half of them are gone."""
        return "broken" if 0 < self.hp * 2 <= self.max_hp else super().state


Fitting = PropulsionPart | Device | Oars


def is_plural(part: str) -> bool:
    """Reins and sails are; a rudder and a harness are not."""
    return part.endswith("s") and not part.endswith(("ss", "us"))


class Parts(Record, frozen=True, kw_only=True):
    propulsion: PropulsionPart | None = None
    device: Device | None = None
    oars: Oars | None = None

    @property
    def fitted(self) -> dict["PartName", Fitting]:
        """The parts that this vehicle has, by name."""
        names = PartName.PROPULSION, PartName.OARS, PartName.DEVICE
        parts = self.propulsion, self.oars, self.device
        return {name: part for name, part in zip(names, parts, strict=True) if part}


class PartName(Word):
    """What an attack on a vehicle is aimed at."""

    HULL = auto()
    WHEELS = auto()
    PROPULSION = auto()
    DEVICE = auto()
    PULLER = auto()
    OARS = auto()


PullerNumber = Annotated[int, Meta(ge=0, le=19)]


class Aim(NamedTuple):
    part: PartName = PartName.HULL
    puller: int = 0
    """Its place in the team."""


WHOLE = Aim()
"""A vehicle's hull, or all of anything else."""
