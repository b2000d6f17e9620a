"""What makes some squares dangerous, such as grease or fire."""

from typing import Annotated

from msgspec import Meta

from wideturn.rules.model.attack import Energy, read_damage
from wideturn.rules.model.effect import Duration, Effect, SaveKind
from wideturn.rules.model.fields import Modifier, Name, Record


class Hazard(Record, frozen=True, kw_only=True):
    dc: Annotated[Modifier | None, Meta(description="Default: there is no save.")] = None
    save: SaveKind = SaveKind.REFLEX
    rounds: Annotated[Duration | None, Meta(description="Default: it stays.")] = None
    difficult: bool = False
    damage: Annotated[Name, Meta(description="Such as 2d6. A save halves it.")] = ""
    energy: Energy | None = None
    trips: bool = False
    holds: bool = False
    underfoot: Annotated[
        bool, Meta(description="It spares those on a deck or a mount above it, and flyers.")
    ] = False
    effect: Annotated[Effect | None, Meta(description="On whoever fails the save.")] = None
    repeats: Annotated[bool, Meta(description="Each round, on whatever is in it.")] = False
    fog: Annotated[bool, Meta(description="It gives concealment, and no deck carries it.")] = False

    def __post_init__(self) -> None:
        if self.damage:
            read_damage(self.damage)

    @property
    def hinders(self) -> bool:
        """A plain fog does not."""
        acts = self.damage or self.trips or self.holds or self.effect or self.difficult
        return bool(acts) or not self.fog

    @property
    def lies_low(self) -> bool:
        """Nothing trips but what is underfoot."""
        return self.underfoot or self.trips
