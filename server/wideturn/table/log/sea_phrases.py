"""What follows a ship's name in the log."""

from collections.abc import Callable

from wideturn.rules.engine import sea_events
from wideturn.rules.engine.events import Plain


def sea_phrase(event: Plain, title: Callable[[str], str]) -> str:
    """Empty for any other event."""
    match event:
        case sea_events.InIrons():
            return "is in irons, and " + (f"slows to {event.speed} ft" if event.speed else "stops")
        case sea_events.Pressed():
            return f"forces {title(event.target)} to answer the manoeuvre"
        case sea_events.WonUpperHand():
            moves = f"{event.moves} free move{'s' * (event.moves != 1)}"
            why = " (one, and one for each 5 that she won by)" * (event.moves > 1)
            return f"has the upper hand: {moves}{why}, to shift a square or turn, if she likes"
        case sea_events.MissedUpperHand():
            why = "only ties" if event.tied else "rolls best, but is too damaged"
            return f"{why}, so nobody has the upper hand"
        case sea_events.Chased():
            if event.caught:
                return f"runs {title(event.quarry)} down"
            return f"gives chase, but {title(event.quarry)} gets away"
        case sea_events.SetOut():
            wind = f", and the wind blows toward the {event.wind}" * bool(event.wind)
            where = f"{event.feet} ft {event.bearing} of {title(event.quarry)}"
            return f"is {where}. Both head {event.heading}{wind}"
        case sea_events.Repositioned():
            return f"turns to {event.way}" if event.turns else f"shifts {event.way}"
        case sea_events.Hooked():
            return f"and {title(event.target)} both throw their grapples"
        case sea_events.MadeFast():
            return f"and {title(event.target)} are locked together, at rest"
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
