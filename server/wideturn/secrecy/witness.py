"""What happened, as an audience saw it. Of the GM's pieces, that is the die and the outcome."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from wideturn.rules.engine.dice import Check, Rolled, Term, total
from wideturn.rules.engine.events import (
    Acted,
    Attacked,
    Event,
    Happened,
    Happening,
    Hurt,
    Met,
    RolledInitiative,
    Slid,
    Tried,
)
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.amending import RETYPED
from wideturn.secrecy.known import Known

_OF_FIGURES = (Happening.BRINGS_SKILL, Happening.GOES_OVER)
_OF_TWO = (Happening.FIRES, Happening.PARTS_FROM)
_OF_A_DRIVER = (Happening.LOSES_DRIVER, Happening.SITS_OUT)
"""Happenings that tell of these."""


class Witness:
    def __init__(self, before: Known, after: Known) -> None:
        self._before, self._after = before, after

    def sees(self, id: str | None) -> bool:
        """What has been removed counts as it last was."""
        return id in self._last(id).board.things

    def title(self, id: str) -> str:
        return self._last(id).board.things[id].title

    @property
    def saw_a_change(self) -> bool:
        return self._before.board != self._after.board

    def _last(self, id: str | None) -> Known:
        return self._after if id in self._after.source.things else self._before

    def _knows(self, id: str | None) -> bool:
        return self.sees(id) and (self._before.has_figures(id) or self._after.has_figures(id))

    def _if_seen(self, id: str | None) -> str | None:
        return id if self.sees(id) else None

    def saw(self, events: Iterable[Event]) -> Iterator[Event]:
        """What a hidden thing does to others is told, unless it leaves no mark."""
        if self._after.is_whole:
            yield from events
            return
        unseen = False
        for event in events:
            if isinstance(event, Met | Attacked):
                unseen = not (self.sees(event.subject) and self.sees(event.target))
            traceless = isinstance(event, Met | Attacked) or (
                isinstance(event, Hurt) and not event.amount
            )
            hidden = event.subject and not self.sees(event.subject)
            if not (hidden or (unseen and traceless)) and (masked := self._masked(event)):
                yield masked

    def _masked(self, event: Event) -> Event | None:
        own = event.subject
        match event:
            case Acted(driver=driver, rolled=rolled):
                roller = own if self.sees(driver) else None
                rolled = rolled and self._roll(rolled, roller, roller)
                return replace(event, driver=self._if_seen(driver), rolled=rolled)
            case Met(rolled=rolled) if rolled:
                return replace(event, rolled=self._roll(rolled, self._steerer(own), event.target))
            case Attacked(target=target, confirmation=second):
                second = second and self._roll(second, own, target)
                first = self._roll(event.rolled, own, target)
                return replace(event, rolled=first, confirmation=second)
            case Tried(other=other):
                rolled = self._roll(event.rolled, self._steerer(own), other or own)
                return replace(event, rolled=rolled, other=self._if_seen(other))
            case Slid() | RolledInitiative() if not self._knows(self._steerer(own)):
                return replace(event, parts=())
            case Hurt(parts=[first]) if first.label == RETYPED and not self._knows(own):
                return None  # It is the difference of two figures, and no blow.
            case Hurt():
                return self._wound(event)
            case Happened():
                return self._happening(event)
        return event

    def _happening(self, event: Happened) -> Happened | None:
        if event.what in _OF_FIGURES and not self._knows(event.subject):
            return None
        if event.what in _OF_A_DRIVER and not self._steerer(event.subject):
            return None
        if event.what in _OF_TWO and not self.sees(event.other):
            return None
        return replace(event, other=self._if_seen(event.other))

    def _steerer(self, id: str) -> str | None:
        """A vehicle's rolls hold its driver's figures, so they are as hidden as she is."""
        vehicle = self._before.source.things.get(id)
        unseen = isinstance(vehicle, Vehicle) and vehicle.driver and not self.sees(vehicle.driver)
        return None if unseen else id

    def _roll(self, rolled: Rolled, roller: str | None, against: str | None) -> Rolled:
        check = rolled.check
        bonus = check.bonus if self._knows(roller) else ()
        target = check.against if self._knows(against and self._steerer(against)) else ()
        return replace(rolled, check=Check(bonus, target), verdict=rolled.success)

    def _wound(self, event: Hurt) -> Hurt:
        """With both the blow and the loss, anyone could work out the hardness."""
        damage = total(event.parts)
        if event.attacker and not self._knows(event.attacker):
            parts = (Term("Damage", damage),)
            event = replace(event, parts=parts, dice=None, attacker=self._if_seen(event.attacker))
        if self._knows(event.subject):
            return event
        thing = self._last(event.subject).board.things[event.subject]
        team = thing.team if isinstance(thing, Vehicle) else ()
        alive = isinstance(thing, Creature) or any(one.name == event.part for one in team)
        return replace(event, hardness=0, amount=damage if alive or damage < 0 else None)
