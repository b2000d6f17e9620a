"""What happened, as an audience saw it. Of the GM's pieces, that is the die and the outcome."""

from collections.abc import Iterable, Iterator
from typing import Never

from msgspec.structs import replace

from wideturn.rules.engine.dice import Check, Rolled
from wideturn.rules.engine.events import (
    Acted,
    Attacked,
    Attempt,
    Between,
    ForGm,
    Hurt,
    Met,
    OfDriver,
    Private,
    RolledInitiative,
    Sighted,
    Slid,
    Threw,
    Told,
    Tried,
)
from wideturn.rules.model.terms import Term, total
from wideturn.rules.model.vehicle import Vehicle
from wideturn.secrecy.known import Known


def _withhold(event: Never) -> None:
    """mypy refuses this call once there is a kind of event that `Witness` does not mask."""


class Witness:
    def __init__(self, before: Known, after: Known) -> None:
        self._before, self._after = before, after
        self.board = after.board

    def sees(self, id: str | None) -> bool:
        """What has been removed counts as it last was."""
        return id in self._last(id).board.things

    def title(self, id: str) -> str | None:
        """None if it is out of sight."""
        return self._last(id).board.things[id].title if self.sees(id) else None

    @property
    def saw_a_change(self) -> bool:
        return self._before.board != self._after.board

    @property
    def sees_everything(self) -> bool:
        """Every thing, though not all of their figures."""
        return self._before.has_every_thing and self._after.has_every_thing

    def _last(self, id: str | None) -> Known:
        return self._after if id in self._after.source.things else self._before

    def _knows(self, id: str | None) -> bool:
        return self.sees(id) and (self._before.has_figures(id) or self._after.has_figures(id))

    def _if_seen(self, id: str | None) -> str | None:
        return id if self.sees(id) else None

    def saw(self, events: Iterable[Told]) -> Iterator[Told]:
        if self._after.is_whole:
            return iter(events)
        seen: dict[int, Told | None] = {}
        return filter(None, (self._as_seen(event, seen) for event in events))

    def _as_seen(self, event: Told, seen: dict[int, Told | None]) -> Told | None:
        """What a hidden thing does to others is told with no cause, unless it leaves no mark."""
        if id(event) not in seen:
            cause = event.cause and self._as_seen(event.cause, seen)
            traceless = isinstance(event, Hurt) and not event.amount and event.cause and not cause
            masked = None if traceless else self._masked(event)
            whole = not masked or masked.cause is cause
            seen[id(event)] = masked if whole else masked and replace(masked, cause=cause)
        return seen[id(event)]

    def _masked(self, event: Told) -> Told | None:
        own = event.subject
        if own and not self.sees(own):
            return None
        match event:
            case Sighted():
                return event
            case ForGm():
                return None
            case Private():
                return event if self._knows(own) else None
            case OfDriver():
                return event if self._steerer(own) else None
            case Between() | Met() | Attacked() if not self.sees(event.target):
                return None
            case Between():
                return event
            case Acted(driver=driver, rolled=rolled):
                roller = own if self.sees(driver) else None
                rolled = rolled and self._roll(rolled, roller, roller)
                return replace(event, driver=self._if_seen(driver), rolled=rolled)
            case Met(rolled=rolled):
                rolled = rolled and self._roll(rolled, self._steerer(own), event.target)
                return replace(event, rolled=rolled)
            case Attacked():
                return self._attack(event)
            case Tried(attempt=Attempt.OVERCOME | Attempt.DISPEL) if not self.sees(event.other):
                return None
            case Tried(attempt=Attempt.FIRST_AID) if not self.sees(event.about):
                return None
            case Tried(other=other):
                rolled = self._roll(event.rolled, self._steerer(own), other or own)
                why = "" if other and not self.sees(other) else event.why
                return replace(event, rolled=rolled, why=why)
            case Threw():
                return replace(event, bonus=None) if own and not self._knows(own) else event
            case Slid() | RolledInitiative():
                return event if self._knows(self._steerer(own)) else replace(event, parts=())
            case Hurt():
                return self._wound(event)
            case _:
                _withhold(event)
        return None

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

    def _attack(self, event: Attacked) -> Attacked:
        own, second = event.subject, event.confirmation
        target = own if event.indirect else event.target
        second = second and self._roll(second, own, target)
        veil = event.concealment
        if veil and not (self._knows(own) and self._knows(target)):
            veil = replace(veil, chance=None)
        if not self._knows(own):
            event = replace(event, plus="", weapon="", partner="")
        first, partner = self._roll(event.rolled, own, target), self._if_seen(event.partner) or ""
        return replace(event, rolled=first, confirmation=second, concealment=veil, partner=partner)

    def _wound(self, event: Hurt) -> Hurt:
        """With both the blow and the loss, anyone could work out the victim's defences."""
        damage = total(event.parts)
        if event.attacker and not self._knows(event.attacker):
            event = replace(event, parts=(Term("Damage", damage),), dice=None)
        if self._knows(event.subject):
            return event
        amount = damage if event.living and damage >= 0 else None
        return replace(event, defences=(), amount=amount, temporary=0, lent_by="")
