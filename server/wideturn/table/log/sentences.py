"""One plain sentence for each event."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from wideturn.library.creatures import PARTY
from wideturn.rules.combat.attacks import FLANKING
from wideturn.rules.combat.damage import part_of
from wideturn.rules.driving.actions import Action
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Rolled
from wideturn.rules.engine.events import (
    Acted,
    Attacked,
    Hurt,
    Maneuver,
    Met,
    Plain,
    RolledInitiative,
    Shift,
    Shifted,
    Slid,
    Stopped,
    Threw,
    Told,
    Tried,
)
from wideturn.rules.engine.happenings import (
    Appeared,
    DroveOn,
    Ended,
    Finished,
    LostDriver,
    Mended,
    Relieved,
)
from wideturn.rules.engine.sea_events import CaughtFire
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.objective import Cause, Ending, Placing
from wideturn.rules.model.parts import is_plural
from wideturn.rules.model.terms import Term, total
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.initiative import turn_of
from wideturn.table.log import phrases
from wideturn.table.log.follow_ups import without_figures
from wideturn.table.log.lines import Confided, Line, MovedOn, Said, Sum
from wideturn.table.log.sea_phrases import grapples_hold, unpiloted

PROVOKES = "It provokes an attack of opportunity."
_MOST_TOTALS = 5


class Sentences:
    """`typed` are the events whose roll came from real dice. Only the GM reads it if `gm`."""

    def __init__(
        self,
        board: Board,
        title: Callable[[str], str | None],
        typed: Sequence[Told] = (),
        gm: bool = False,
    ) -> None:
        self._board, self._title, self._typed = board, title, typed
        self._gm = gm
        self._named: dict[str, None] = {}

    def title(self, id: str) -> str:
        """A line is about whatever it names, so each name is noted here."""
        if (title := self._title(id)) is None:
            return "something unseen"
        self._named[id] = None
        return title

    def line(self, event: Told) -> Line:
        """Its text is empty if there is nothing to say."""
        self._named = {event.subject: None} if event.subject else {}
        line = self._sentence(event, Line("", event.rule))
        return replace(line, about=tuple(self._named))

    def _sentence(self, event: Told, line: Line) -> Line:
        typed = " (typed)" if event in self._typed else ""
        match event:
            case MovedOn():
                return Line(event.text, tone="scene")
            case DroveOn():
                return Line(self.phrase(event))
            case Said():
                return replace(line, text=event.text, rule=event.rule if event.cited else None)
            case Confided() | Mended():
                return replace(line, text=event.text)
            case Ended(ending=ending):
                victory = f" Victory: {ending.winner}." * bool(ending.winner)
                places = tuple(Line(placing(n, one)) for n, one in enumerate(ending.order, 1))
                return replace(line, text=verdict(ending) + victory, details=places)
            case Appeared():
                return Line(f"{self.title(event.subject)} {self.phrase(event)}!", tone="bad")
            case Acted():
                return self._action(event, line, typed)
            case Met():
                return self._meeting(event, line, typed)
            case Attacked():
                return self._attack(event, line, typed)
            case Tried():
                return self._attempt(event, line, typed)
            case Threw():
                return self._throw(event, line)
            case Hurt():
                return self._wound(event, line, typed)
            case Slid():
                sums = (Sum("Slide", event.parts, event.feet),) if event.parts else ()
                text = f"The inertia slide is {event.feet} ft{typed}."
                return replace(line, text=text, sums=sums)
            case RolledInitiative():
                turn = turn_of(self._board, event.subject)
                name = turn.title if turn else self.title(event.subject)
                sums = (Sum("Roll", event.parts, event.initiative),) if event.parts else ()
                text = f"{name}: initiative {_number(event.initiative)}{typed}."
                return replace(line, text=text, sums=sums)
            case Finished() if event.hero:
                who = f"{self.title(event.hero)} ({self.title(event.subject)})"
                return replace(line, text=f"{who} {self.phrase(event)}.")
            case LostDriver() if isinstance(
                ship := self._board.things.get(event.subject), Vehicle
            ) and (words := unpiloted(ship)):
                return replace(line, text=f"{self.title(ship.id)} {words}.")
            case Shifted(how=Shift.WALKED, swum=0) if event.feet and event.by:
                return replace(line, text=f"{self.title(event.by)} rides {event.feet} ft.")
        phrase = self.phrase(event)
        tone = "bad" if isinstance(event, Stopped | CaughtFire) else line.tone
        if not event.subject:
            return Line(phrase, tone="round")
        name = self.title(event.subject) + " " * (not phrase.startswith("’"))
        return replace(line, text=phrase and f"{name}{phrase}.", tone=tone)

    def is_hero(self, id: str) -> bool:
        one = self._board.things.get(id)
        return isinstance(one, Creature) and one.side.casefold() == PARTY.casefold()

    def phrase(self, event: Plain) -> str:
        return phrases.phrase(event, self.title)

    def part_of(self, id: str, part: str) -> str:
        return part_of(self.title(id), part)

    def _action(self, event: Acted, line: Line, typed: str) -> Line:
        action, name = Action(event.action), self.title(event.subject)
        speed = f" Speed {event.speed_before} → {event.speed} ft."
        speed *= event.speed != event.speed_before
        if action is Action.UNCONTROLLED:
            coasts = event.finished and event.speed < event.speed_before
            state = "has finished, and is coasting to a stop" if coasts else "is uncontrolled"
            text = f"{name} {state}.{speed}" if event.speed_before else f"{name} stays put."
            return replace(line, text=text)
        driver = self.title(event.driver or event.subject)
        if event.rolled is None:
            deed = f"{event.name} needs no check" if event.success else "holds course"
            return replace(line, text=f"{driver}{':' * event.success} {deed}.{speed}")
        verb = "succeeds at" if event.success else "fails"
        line = _with_roll(line, f"{driver} {verb} {event.name}", event.rolled, typed, "DC")
        speed = speed if event.success else _setback(event, speed)
        return replace(line, text=line.text + speed, tone="good" if event.success else "bad")

    def _meeting(self, event: Met, line: Line, typed: str) -> Line:
        vehicle, target = self.title(event.subject), self.title(event.target)
        if event.maneuver is Maneuver.AVOIDED:
            return replace(line, text=f"{target} steps aside from {vehicle}.")
        if event.rolled is None:
            return replace(line, text=f"{vehicle} rams {target}.")
        verb = "succeeds" if event.rolled.success else "fails"
        line = _with_roll(
            line, f"The {event.maneuver.label} against {target} {verb}", event.rolled, typed, "CMD"
        )
        return replace(line, text=line.text + f" {PROVOKES}" * event.provokes)

    def blow(self, event: Attacked) -> str:
        verb = "lands a critical hit on" if event.critical else "hits" if event.hit else "misses"
        if event.rule == Rule.COUP_DE_GRACE:
            verb = "delivers a coup de grace to"
        whom = self.part_of(event.target, event.part)
        return f"{self.title(event.subject)} {verb} {whom}{wielding([event])}"

    def _with_partner(self, roll: Sum, partner: str) -> Sum:
        if not partner:
            return roll
        named = FLANKING._replace(label=f"{FLANKING.label} with {self.title(partner)}")
        return replace(roll, terms=tuple(named if one == FLANKING else one for one in roll.terms))

    def _attack(self, event: Attacked, line: Line, typed: str) -> Line:
        if event.automatic:
            line = replace(line, text=f"{self.blow(event)}, with no roll.")
        else:
            line = _with_roll(
                line, self.blow(event), event.rolled, typed, "DC" if event.indirect else "AC"
            )
        confirmed = None if event.automatic else event.confirmation
        second = _sums(confirmed, "", "", "To confirm")[:1] if confirmed else ()
        if veil := event.concealment:
            chance = f" against {veil.chance.value}% ({veil.chance.label})" if veil.chance else ""
            verdict = "It is lost to" if veil.missed else "It gets past"
            line = replace(
                line, text=f"{line.text} {verdict} concealment: d100 {veil.die}{chance}."
            )
        line = replace(line, text=line.text + " It was only an image." * event.fooled)
        text = line.text + f" Plus {without_figures(event.plus)}." * bool(event.plus)
        sums = tuple(self._with_partner(one, event.partner) for one in line.sums + second)
        return replace(line, text=text, sums=sums, tone="good" if event.hit else "")

    def _attempt(self, event: Tried, line: Line, typed: str) -> Line:
        who = self.part_of(event.subject, event.puller or "")
        deed = phrases.attempt(event, self.title)[not event.success]
        line = _with_roll(line, f"{who} {deed}", event.rolled, typed, event.defence)
        return replace(line, text=line.text + grapples_hold(event))

    def _throw(self, event: Threw, line: Line) -> Line:
        who = self.title(event.subject) if event.subject else event.person
        parts = event.dice + (event.bonus or ())
        shown = ", ".join(
            f"{label} {phrases.signed(value) if n else _number(value)}"
            for n, (label, value) in enumerate(parts)
        )
        if event.bonus is None:
            return replace(
                line, text=f"{who} rolls{f' {event.check}' * bool(event.check)}: {shown}."
            )
        result = f"{_number(total(parts))}{f' for {event.check}' * bool(event.check)}"
        sums = (Sum("Roll", parts, total(parts)),)
        return replace(line, text=f"{who} rolls {result}: {shown}.", sums=sums)

    def _wound(self, event: Hurt, line: Line, typed: str) -> Line:
        name, amount = self.part_of(event.subject, event.part), event.seen_amount
        if amount < 0:
            return replace(line, text=f"{name} {phrases.regains(-amount, event.amount is None)}.")
        if total(event.parts) < 0:
            return replace(line, text=f"{name} has no hit points to regain.")
        if isinstance(event.cause, Relieved):
            points = phrases.counted(amount, "hit point")
            return replace(line, text=f"{name} loses {points} that {event.cause.effect} had lent.")
        parts = event.parts + event.defences
        after = " after hardness" * bool(event.defences and not event.living)
        if event.amount is None:
            after = " before any hardness"
        sums = (Sum("Damage", parts, amount),) if len(parts) > 1 or event.dice else ()
        verb = "take" if is_plural(event.part) else "takes"
        text = f"{name} {verb} {amount} damage{after}{typed}{defended([event])}."
        if is_a_guess(event):
            text = f"{name} is dealt {amount} damage{typed}{defended([event])}."
        return replace(line, text=text, sums=sums)


def _setback(failed: Acted, speed: str) -> str:
    """What comes of a failed check. `speed` tells of any change in that."""
    action = Action(failed.action)
    if not failed.speed:
        return speed or " It stays put."
    if action in (Action.ACCELERATE, Action.DECELERATE):
        return speed or f" Speed stays {failed.speed} ft."
    return speed + (" It does not turn." if action is Action.TURN else " It goes straight on.")


def wielding(blows: list[Attacked]) -> str:
    """Such as " with the bite and the claw", for whoever may know them."""
    names = dict.fromkeys(one.weapon for one in blows if one.weapon)
    # A name with capitals of its own keeps them.
    plain = (name if any(map(str.isupper, name[1:])) else name.lower() for name in names)
    told = [name if name.lower().startswith("the ") else f"the {name}" for name in plain]
    return f" with {phrases.listed(told)}" if told else ""


def how_missed(blows: list[Attacked]) -> str:
    """Such as " (16 and 18 against AC 21)", if they all miss, for whoever may know the totals."""
    if not 0 < len(blows) <= _MOST_TOTALS or any(one.hit for one in blows):
        return ""
    if not all(one.rolled.check.bonus for one in blows):
        return ""
    totals = phrases.listed([_missing_total(one) for one in blows])
    checks = [one.rolled.check for one in blows]
    if not all(one.against and one.dc == checks[0].dc for one in checks):
        return f" (attack roll{'s' * (len(blows) > 1)}: {totals})"
    return f" ({totals} against {'DC' if blows[0].indirect else 'AC'} {_number(checks[0].dc)})"


def _missing_total(blow: Attacked) -> str:
    """One that may look high enough says why it was not."""
    rolled = blow.rolled
    if rolled.success:
        return f"{_number(rolled.total)} lost to {'an image' if blow.fooled else 'concealment'}"
    return "a natural 1" if rolled.die == 1 and rolled.how == "d20" else _number(rolled.total)


def is_a_guess(wound: Hurt) -> bool:
    """Whether the audience has the blow, and not what the victim's defences left of it."""
    return (wound.blunted or wound.worsened) and not wound.defences


def defended(wounds: list[Hurt]) -> str:
    """What reduction, resistance or a weakness did, with its figures for those who may know."""
    known = [label for wound in wounds if wound.living for label, _ in wound.defences]
    if temporary := sum(wound.temporary for wound in wounds):
        lender = next((wound.lent_by for wound in wounds if wound.lent_by), "")
        which = f"the hit points from {lender}" if lender else "temporary hit points"
        known.append(f"{temporary} off {which}")
    if known:
        return f" ({', '.join(dict.fromkeys(known))})"
    if any(wound.blunted for wound in wounds):
        return "; some of the damage is turned aside"
    return "; it hurts more than it should" * any(wound.worsened for wound in wounds)


def _number(value: int) -> str:
    return str(value).replace("-", "−")


def verdict(ending: Ending) -> str:
    """A result that was stored without its own words gets general ones."""
    return (
        ending.what
        or {
            Cause.ARRIVED: "The goal is reached.",
            Cause.FINISHED: "The race is run.",
            Cause.STOPPED: (
                "The quarry can go no further."
                if ending.met
                else "The goal can no longer be reached."
            ),
            Cause.TAKEN: "The prize is taken." if ending.met else "The ship is lost.",
            Cause.CRASHED: "A crash ends the run.",
            Cause.OUT_OF_TIME: "Time is up.",
        }[ending.cause]
    )


def placing(place: int, racer: Placing) -> str:
    if racer.round is None:
        return f"Did not finish: {racer.name} {racer.why_not}."
    return f"{place}. {racer.name}, in round {racer.round}."


def _with_roll(line: Line, deed: str, rolled: Rolled, typed: str, against: str) -> Line:
    """Says as much of the sum as the audience may know."""
    check, bonus = rolled.check, rolled.total - rolled.die
    source = typed if rolled.how == "d20" else f" ({rolled.how.lower()})"
    score = f"{rolled.die}{source}"
    if check.bonus:
        score += f" {'−' if bonus < 0 else '+'} {abs(bonus)} = {_number(rolled.total)}"
    elif rolled.how == "d20":
        score = f"the die shows {score}"
    ruling = " by the GM's call" * rolled.overruled
    if rolled.how == "d20" and not (check.bonus or check.against):
        # After a colon, a bare die would read as the outcome.
        aside = f"d20 roll: {rolled.die}{', typed' * bool(typed)}"
        return replace(line, text=f"{deed}{ruling} ({aside}).", sums=_sums(rolled, typed, against))
    if check.against:
        score += f"{' ' if check.bonus else ', '}against {against} {_number(check.dc)}"
        if not rolled.overruled and rolled.success != (rolled.total >= check.dc):
            score += f", but a natural {rolled.die}" * (check.naturals and rolled.die in (1, 20))
    return replace(line, text=f"{deed}{ruling}: {score}.", sums=_sums(rolled, typed, against))


def _sums(rolled: Rolled, typed: str, against: str, label: str = "Roll") -> tuple[Sum, ...]:
    check = rolled.check
    roll = Sum(label, (Term(rolled.how + typed, rolled.die), *check.bonus), rolled.total)
    return (roll, Sum(against, check.against, check.dc)) if check.against else (roll,)
