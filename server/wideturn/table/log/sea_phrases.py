"""What follows a ship's name in the log."""

from collections.abc import Callable

from wideturn.rules.engine import sea_book, sea_events
from wideturn.rules.engine.events import Attempt, Plain, Tried
from wideturn.rules.model.vehicle import Vehicle

_HOLD = "The grapples hold, and both halt as the next round begins"


def grapples_hold(event: Tried) -> str:
    """What follows the roll, if it has hooked a ship."""
    at_sea = event.attempt is Attempt.GRAPPLE and event.rule == sea_book.GRAPPLING
    return f" {_HOLD}." if at_sea and event.success else ""


def unpiloted(ship: Vehicle) -> str:
    """What the loss of her pilot costs. Empty for any other vehicle."""
    if not ship.berth or ship.prize or ship.wrecked:
        return ""
    if not ship.grapples:
        return "has no pilot, and cannot be steered until someone takes the helm"
    guns = ". Anyone of her side who is aboard can still fire a bank" * bool(ship.banks)
    return f"has no pilot: while grappled, she has no turn until someone takes the helm{guns}"


def sea_phrase(event: Plain, title: Callable[[str], str]) -> str:
    """Empty for any other event."""
    match event:
        case sea_events.InIrons():
            return "is in irons, and " + (f"slows to {event.speed} ft" if event.speed else "stops")
        case sea_events.Pressed():
            return f"makes way, and so sets the DC of {title(event.target)}’s next sailing check"
        case sea_events.WonUpperHand():
            moves = f"{event.moves} free move{'s' * (event.moves != 1)}"
            why = " (one, and one for each 5 that she won by)" * (event.moves > 1)
            return f"has the upper hand: {moves}{why}, to shift a square or turn, if she likes"
        case sea_events.MissedUpperHand():
            why = "only ties" if event.tied else "rolls best, but is too damaged"
            return f"{why}, so nobody has the upper hand"
        case sea_events.LeftOut():
            who = "nobody rolls" if event.nobody else "she does not roll"
            return f"{event.why}, so {who} for the upper hand while that lasts"
        case sea_events.Chased():
            if event.caught:
                return f"catches up with {title(event.quarry)}"
            return f"gives chase, but {title(event.quarry)} gets away"
        case sea_events.SetOut():
            wind = f", and the wind blows toward the {event.wind}" * bool(event.wind)
            where = f"{event.feet} ft {event.bearing} of {title(event.quarry)}"
            return (
                f"{'overshoots, and ' * event.overshot}is {where}. Both head {event.heading}{wind}"
            )
        case sea_events.Repositioned(into_irons=True):
            return f"turns to {event.way}, into irons, where she can turn again even from rest"
        case sea_events.Repositioned():
            return f"turns to {event.way}" if event.turns else f"shifts {event.way}"
        case sea_events.Hooked():
            return f"and {title(event.target)} both want to grapple, so there is no roll. {_HOLD}"
        case sea_events.MadeFast():
            return f"and {title(event.target)} are hauled in and locked together, at rest"
        case sea_events.CrewKeptBusy():
            return "’s crew fight in the background, and leave boarders to her officers"
        case sea_events.Veered():
            return f"’s stone lands {event.feet} ft to the {event.way}"
        case sea_events.CaughtFire():
            return "catches fire"
        case sea_events.Burned():
            return "burns"
        case sea_events.LostCrew():
            return f"has {event.left} of her crew left, {event.count} fewer"
        case sea_events.CrewFell():
            return "loses some of her crew"
        case sea_events.Taken():
            how = "strikes her colours" if event.struck else "has no officer left standing"
            return f"{how}, and is taken: a prize for {event.by}"
    return ""
