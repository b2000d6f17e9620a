"""What must not type-check. mypy reports an `ignore` that is not needed, so each line is a test."""

from msgspec.structs import replace

from wideturn.rules.engine.events import Event
from wideturn.rules.engine.happenings import Slowed
from wideturn.rules.engine.play import Play
from wideturn.rules.model.vehicle import Vehicle
from wideturn.table.views.things import VehicleLooks
from wideturn.table.views.view import Overview


class Whispered(Event, frozen=True):
    """It has not said who may know of it."""


def misspell(
    play: Play, wagon: Vehicle, slowed: Slowed, looks: VehicleLooks, view: Overview
) -> str:
    play.tell(Whispered("gm", wagon.id))  # type: ignore[type-var]
    play.tell(Slowed("gm", wagon.id, sped=5))  # type: ignore[call-arg]
    play.change(wagon, sped=5)  # type: ignore[call-arg]
    replace(looks, top_sped=5)  # type: ignore[call-arg]
    replace(view, histroy=None)  # type: ignore[call-arg]
    return f"slows to {slowed.sped} ft"  # type: ignore[attr-defined]
