"""What follows the subject's name in the log, for each event and attempt."""

from collections import Counter
from collections.abc import Callable

from wideturn.library.effects import STANCES
from wideturn.rules.engine import happenings
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.events import Attempt, Plain, Shift, Shifted, Stopped, Tried
from wideturn.rules.model.effect import BLEEDING
from wideturn.rules.model.parts import is_plural
from wideturn.rules.model.power import AT_ONCE
from wideturn.rules.turn.acts.charging import CHARGING, PENALTY
from wideturn.table.log.sea_phrases import sea_phrase

Title = Callable[[str], str]
"""Gives a thing's name, by its id."""

MOST_NAMED = 4

_DOINGS = {
    BLEEDING: ("starts to bleed", "stops bleeding"),
    "Rage": ("flies into a rage", "stops raging"),
    "Fighting defensively": ("fights defensively", "stops fighting defensively"),
    CHARGING.name: (
        f"charges, and has −{-PENALTY} AC",
        f"no longer has −{-PENALTY} AC for charging",
    ),
}


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def some_of(names: list[str]) -> str:
    """Houses and walls have no names of their own, so those alike are counted."""
    names = [name + f" ×{count}" * (count > 1) for name, count in Counter(names).items()]
    if len(names) <= MOST_NAMED + 1:
        return listed(names)
    return f"{', '.join(names[: MOST_NAMED - 1])} and {len(names) - MOST_NAMED + 1} more"


def phrase(event: Plain, title: Title) -> str:
    """Empty if there is nothing to say."""
    match event:
        case Shifted():
            return _shift(event)
        case Stopped():
            return "comes to a sudden stop" + f" from {event.speed} ft" * bool(event.speed)
        case happenings.RoundBegan():
            return f"Round {event.round}"
        case happenings.Started():
            return "The encounter starts. Round 1"
        case happenings.Mended():
            return event.text
        case happenings.InitiativeCalled():
            return "The GM rolls initiative. Round 1"
        case happenings.DroveOn():
            return "Combat ends: steering is easier, and passengers take no turns."
        case happenings.PlayedOn():
            return "The game goes on"
        case happenings.Waited():
            return "readies an action" if event.readies else "delays"
        case happenings.SteppedIn():
            return "acts now"
        case happenings.WentOver():
            return "does more than a turn usually allows"
        case happenings.LostTurn():
            return f"is {event.condition}, and loses the turn"
        case happenings.Affected():
            return _of(event.puller) + _gains(event)
        case happenings.Relieved():
            return _of(event.puller) + _loses(event)
        case happenings.Recurred() if event.effect == BLEEDING:
            return f"{_of(event.puller)}bleeds"
        case happenings.Recurred():
            return f"{_of(event.puller)}is still affected by {event.effect}"
        case happenings.ChangedCondition():
            return f"{_of(event.puller)}is {'no longer ' * (not event.gained)}{event.condition}"
        case happenings.ChangedSwitch():
            return f"{'has a' if event.kept else 'no longer has a'} switch for {event.effect}"
        case happenings.GainedTemporary():
            points = counted(event.points, "temporary hit point")
            overlaps = 0 < event.granted < event.points
            return f"keeps {points}, since grants do not add up" if overlaps else f"has {points}"
        case happenings.Warded():
            return f"{_of(event.puller)}is kept safe from {event.power} by {event.effect}"
        case happenings.Unaffected():
            return f"{_of(event.puller)}is immune to {event.power}, or has too many Hit Dice"
        case happenings.LostImage():
            return f"loses an image, and has {event.left or 'none'} left"
        case happenings.Shrugged():
            return f"{_of(event.puller)}is immune to being {event.condition}"
        case happenings.Strained():
            return "acts at 0 hit points"
        case happenings.LandedOn():
            return f"comes down aboard {title(event.deck)}"
        case happenings.PushedOff():
            return f"pushes {title(event.cargo)} off"
        case happenings.RaisedMount():
            return f"gets {title(event.mount)} up"
        case happenings.Exploded():
            return f"’s {event.engine} explodes"
        case happenings.Appeared():
            return "comes into view"
        case happenings.ChangedMode():
            return f"changes to {event.mode.lower()}"
        case happenings.ChangedAltitude():
            return f"{'climbs' if event.climbs else 'dives'} to {event.altitude} ft"
        case happenings.Misfired():
            return "misfires"
        case happenings.LostWay(rule=Rule.CURRENT):
            return f"has lost the current, and slows to {event.speed} ft"
        case happenings.LostWay():
            return f"is off the wind, and slows to {event.speed} ft"
        case happenings.Scraped():
            return "starts out overlapping another vehicle, and scrapes past it harmlessly"
        case happenings.Balked():
            return "’s team balks"
        case happenings.Swerved():
            return f"swerves {event.side}"
        case happenings.ReinedIn():
            return f"is reined in to {event.speed} ft" if event.speed else "is reined in to a stop"
        case happenings.RanAground():
            return "runs aground" if event.afloat else "comes to deep water"
        case happenings.Lapped():
            return f"completes lap {event.lap}"
        case happenings.Finished():
            return "wins the race" if event.place == 1 else f"finishes in place {event.place}"
        case happenings.LostDriver():
            return "has no driver"
        case happenings.SatOut():
            speed = f", but keeps its speed of {event.speed} ft for the next" * bool(event.speed)
            return f"does not move on its new driver's first turn{speed}"
        case happenings.BroughtSkill():
            return _skill(event)
        case happenings.TookReins():
            return f"takes control of {title(event.vehicle)}"
        case happenings.TeamFell():
            return f"loses its pull: {_plights(event)}"
        case happenings.TeamRose():
            return "’s team is back on its feet"
        case happenings.TeamLost():
            return "has no team left"
        case happenings.SetLoose():
            return f"is cut loose by {title(event.by)}" if event.by else "is cut loose"
        case happenings.ChangedState(state="disabled"):
            return "is disabled, at 0 hit points: one action a turn"
        case happenings.ChangedState():
            return f"is {event.state}"
        case happenings.PartChangedState():
            return (
                f"’s {event.part.lower()} {'are' if is_plural(event.part) else 'is'} {event.state}"
            )
        case happenings.Slowed():
            return f"slows to {event.speed} ft"
        case happenings.Overturned():
            return "overturns"
        case happenings.Sinking():
            return f"sinks in {counted(event.rounds, 'round')}"
        case happenings.Sank():
            return "goes under"
        case happenings.BeganToFall():
            return "starts to fall"
        case happenings.Dropped():
            return f"falls to {event.altitude} ft" if event.altitude else "hits the ground"
        case happenings.Retyped():
            return f"takes {event.lost} damage" if event.lost > 0 else regains(-event.lost)
        case happenings.FellProne():
            return "flounders, as if prone" if event.afloat else "falls prone"
        case happenings.StoodUp():
            return "stops floundering" if event.afloat else "stands up"
        case happenings.WentOverTheSide():
            return f"lands on {title(event.deck)}" if event.deck else "goes over the side"
        case happenings.Reloaded():
            return "reloads"
        case happenings.Withdrew():
            return "withdraws, so the first square is safe"
        case happenings.Provoked():
            foes = some_of([*map(title, event.foes)])
            return f"gives {foes} an attack of opportunity {event.why}".strip()
        case happenings.Shook():
            return f"wakes {title(event.target)}" + "’s team" * event.puller
        case happenings.Splashed():
            far = f" (the nearest open water is {event.feet} ft away)"
            return "falls overboard" + far if event.feet > 15 else "falls into the water"
        case happenings.Climbed():
            return f"finds no way round {title(event.over)}, and climbs it unless the GM objects"
        case happenings.Boarded():
            ruling = ", with no Swim or Climb check" * event.afloat
            return f"climbs aboard {title(event.deck)}{ruling}"
        case happenings.GotOff():
            return "gets off"
        case happenings.LandedOff():
            return "lands off the vehicle"
        case happenings.Fell():
            return f"takes a fall of {event.feet} ft"
        case happenings.Mounted():
            return f"mounts {title(event.mount)}"
        case happenings.Dismounted():
            return "dismounts"
        case happenings.Unseated() if event.mount:
            return f"loses the saddle as {title(event.mount)} goes down"
        case happenings.Unseated():
            return "falls from the saddle"
        case happenings.UsedPower():
            return (
                f"{'casts' if event.spell else 'uses'} {event.power}"
                + ", for the GM to rule on" * (event.by_hand and not event.gist)
                + f" ({AT_ONCE})" * event.early
            )
        case happenings.LeftToTheGm():
            return f"is affected by {event.power}"
        case happenings.ChangedPowers():
            return f"{event.how} {event.power}"
        case happenings.Recharging():
            return f"must wait {counted(event.rounds, 'round')} for {event.power}"
        case happenings.Conjured():
            return f"appears aboard {title(event.deck)}" if event.deck else "appears"
        case happenings.Flew(deck=deck, altitude=altitude):
            end = (
                f", and lands on {title(deck)}" if deck else f", {altitude} ft up" * bool(altitude)
            )
            return f"flies {event.feet} ft{end}"
        case happenings.Floated():
            return "floats down"
        case happenings.Caught():
            return f"is in {title(event.hazard)}"
        case happenings.HeldFast():
            return "is held fast"
        case happenings.Freed():
            return "is free again"
        case happenings.CutAway():
            return "is cut away, now that there is time"
        case happenings.Faded():
            return "is gone"
        case happenings.Fired():
            return f"fires its {event.bank.lower()} at {title(event.target)}"
        case happenings.BrokeEngines():
            return f"breaks {event.count} of its own engines"
        case happenings.Parted():
            return f"is free of {title(event.target)}"
    return sea_phrase(event, title)


def _own_doing(effect: str) -> tuple[str, str] | None:
    """The words for its start and its end, if she does it rather than suffers it."""
    if effect in STANCES or effect.startswith("Smite "):
        return f"starts using {effect}", f"stops using {effect}"
    return _DOINGS.get(effect)


def _gains(event: happenings.Affected) -> str:
    lasting = f" for {counted(event.rounds, 'round')}" if event.rounds else ""
    own = None if event.conditions else _own_doing(event.effect)
    cause = event.cause
    cast = (cause.subject, cause.power) if isinstance(cause, happenings.UsedPower) else None
    if cast == (event.subject, event.effect) and not (own or event.conditions or event.puller):
        return f"’s {event.effect} lasts{lasting or ' until it is ended'}"
    return own[0] + lasting if own else f"is {_state(event, lasting)}"


def _loses(event: happenings.Relieved) -> str:
    own = None if event.conditions else _own_doing(event.effect)
    if not (own or event.conditions or event.puller):
        return f"’s {event.effect} ends"
    return own[1] if own else f"is no longer {_state(event)}"


def _state(event: happenings.Affected | happenings.Relieved, lasting: str = "") -> str:
    """A condition says more than the name of its effect."""
    if not (state := listed([*event.conditions])):
        return f"affected by {event.effect}{lasting}"
    return state + lasting + f" ({event.effect})" * (state != event.effect.lower())


def _plights(event: happenings.TeamFell) -> str:
    """Such as "its horse 2 is held"."""
    alike: dict[str, list[str]] = {}
    for name, plight in event.pullers:
        alike.setdefault(plight, []).append(name[:1].lower() + name[1:])
    told = [
        f"its {some_of(names)} {'are' if names[1:] else 'is'} {plight}"
        for plight, names in alike.items()
    ]
    return listed(told) or "the team is down"


def _of(puller: str) -> str:
    """Makes the subject one of its team."""
    return f"’s {puller[:1].lower()}{puller[1:]} " if puller else ""


def regains(points: int, at_most: bool = False) -> str:
    """`at_most` is for those who may not know how hurt she was."""
    return f"regains {'up to ' * at_most}{counted(points, 'hit point')}"


def _skill(event: happenings.BroughtSkill) -> str:
    skill = "Wisdom" if event.skill is None else f"a skill of {signed(event.skill)}"
    return f"will drive with {' and '.join([skill, *event.feats])}"


def _shift(event: Shifted) -> str:
    match event.how:
        case Shift.WALKED if event.swum >= event.feet > 0:
            return f"swims {event.feet} ft"
        case Shift.WALKED if event.swum:
            return f"moves {event.feet} ft, swimming {event.swum} ft of it"
        case Shift.WALKED:
            return f"moves {event.feet} ft" * bool(event.feet)
        case Shift.PUSHED:
            return f"is pushed {event.feet} ft" if event.feet else "has no room to be pushed"
        case Shift.THROWN:
            return f"is thrown {event.feet} ft" if event.feet else "is jolted"
        case Shift.SHOVED:
            return "is shoved aside"
        case Shift.DRAWN_ALONGSIDE:
            return "is drawn alongside"
        case Shift.LAID_TO_REST:
            return "comes to rest in the turning area"
        case Shift.TELEPORTED:
            return "appears there"
        case Shift.LEAPT | Shift.FLEW | Shift.STEPPED | Shift.SAILED:
            return ""


def attempt(event: Tried, title: Title) -> tuple[str, str]:
    """The words for a success, and those for a failure."""

    def other() -> str:
        return title(event.other or event.about)

    match event.attempt:
        case Attempt.FORTITUDE | Attempt.REFLEX | Attempt.WILL:
            save = f"the {event.attempt.capitalize()} save {event.why}".strip()
            return f"makes {save}", f"fails {save}"
        case Attempt.CONCENTRATE:
            return f"concentrates {event.why}".strip(), "loses the spell"
        case Attempt.OVERCOME:
            return f"overcomes {other()}’s resistance", f"fails against {other()}’s resistance"
        case Attempt.DISPEL:
            return f"dispels a spell on {other()}", f"fails to dispel anything on {other()}"
        case Attempt.FORCE_TEAM:
            return "forces the team on", "fails to force the team on"
        case Attempt.STAY_ALOFT:
            return "keeps it in the air", "fails to keep it in the air"
        case Attempt.TRIP:
            return f"trips {other()}", f"fails to trip {other()}"
        case Attempt.BULL_RUSH:
            return f"bull rushes {other()}", f"fails to bull rush {other()}"
        case Attempt.TUMBLE:
            return f"tumbles past {other()}", f"fails to tumble past {other()}"
        case Attempt.LEAP:
            return f"leaps aboard {other()}", f"misses the leap to {other()}"
        case Attempt.HANG_ON:
            return "hangs on", "fails to hang on"
        case Attempt.SOFTEN_FALL:
            return "softens the fall", "fails to soften the fall"
        case Attempt.RIDE:
            return "lands unhurt with a Ride check", "fails the Ride check"
        case Attempt.TAKE_CONTROL:
            return "makes the check to take control", "fails to take control"
        case Attempt.GET_HOLD:
            return f"gets hold of {other()}", f"fails to get hold of {other()}"
        case Attempt.PIN:
            return f"pins {other()}", f"fails to pin {other()}, and loses the hold"
        case Attempt.BREAK_HOLD:
            return f"breaks free of {other()}", f"fails to break free of {other()}"
        case Attempt.GRAPPLE:
            return f"grapples {other()}", f"fails to grapple {other()}"
        case Attempt.OPPOSE:
            return "wins the roll", "does not win the roll"
        case Attempt.SHEAR:
            return f"shears the oars of {other()}", f"fails to shear the oars of {other()}"
        case Attempt.AID:
            return "aids the pilot", "fails to aid the pilot"
        case Attempt.STABILISE:
            loss = ", and loses 1 hit point" * event.aside
            return "makes the check to stabilise", f"fails to stabilise{loss}"
        case Attempt.FIRST_AID:
            whom = f" to {other()}" * (event.about != event.subject)
            return f"gives first aid{whom}", f"fails to give first aid{whom}"
        case Attempt.DOUSE:
            return "has her fire put out", "still burns, though her crew fight the fire"
        case Attempt.CUT_FREE:
            return f"cuts the lines to {other()}", f"fails to cut free of {other()}"
