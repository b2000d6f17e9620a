"""The engine's events as plain sentences, folded so that one collision is one line."""

from collections.abc import Callable, Iterator
from typing import cast

from msgspec.structs import replace

from wideturn.rules.driving.actions import Action
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Rolled, Term
from wideturn.rules.engine.events import (
    Acted,
    Event,
    Hurt,
    Maneuver,
    Met,
    Shifted,
    Slid,
    Stepped,
    Stopped,
    Swept,
    Tried,
)
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import SWERVES, TURNS, Step
from wideturn.table.log.lines import Line, Sum

_AFTERMATH = (Rule.TEAM, Rule.DAMAGE, Rule.SINKING, Rule.FALLING)


def _times(count: int) -> str:
    return {1: "", 2: " twice"}.get(count, f" {count} times")


def _side(step: Step) -> str:
    return "left" if step is Step.TURN_LEFT else "right"


class Narrator:
    """Speaks to one audience.

    `knows` says whose CMD it may see, and `hidden` which drivers go unnamed. `typed` is the event
    whose roll came from real dice.
    """

    def __init__(
        self,
        board: Board,
        knows: Callable[[str], bool],
        typed: Event | None = None,
        hidden: Callable[[str], bool] = lambda _: False,
    ) -> None:
        self._board = board
        self._knows = knows
        self._hidden = hidden
        self._typed = typed

    def lines(self, events: list[Event]) -> list[Line]:
        return [self._fold(group) for group in _groups(events)]

    def _name(self, id: str) -> str:
        return self._board.things[id].title

    def _fold(self, group: list[Event]) -> Line:
        first = group[0]
        if isinstance(first, Stepped | Swept):
            return self._travel(group)
        details = tuple(self.sentence(event) for event in group)
        if len(details) == 1:
            return details[0]
        match first:
            case Met():
                headline = self._contact(first, group)
            case Stopped():
                headline = [details[0].text, *self._tumbles(group)]
            case _:
                headline = [detail.text for detail in details]
        about = tuple(dict.fromkeys(id for detail in details for id in detail.about))
        return Line(" ".join(headline), first.rule, about, details[0].tone, details=details)

    def _travel(self, group: list[Event]) -> Line:
        steps = [event for event in group if isinstance(event, Stepped)]
        deeds, rule = [], Rule.STEPS
        if feet := sum(step.feet for step in steps):
            verb = "slides" if steps[0].slide else "backs up" if steps[0].backward else "moves"
            swerves = sum(step.step in SWERVES for step in steps)
            deeds.append(f"{verb} {feet} ft" + (f", swerving{_times(swerves)}" if swerves else ""))
        for event in group:
            if isinstance(event, Stepped) and event.step in TURNS:
                wide = "wide " if event.rule is Rule.WIDE_TURN else ""
                deeds.append(f"turns {wide}to the {_side(event.step)}, facing {event.pose.facing}")
                rule = event.rule
            elif isinstance(event, Swept) and not any(step.step in TURNS for step in steps):
                deeds.append(f"swings wide to the {_side(event.step)}")
                rule = event.rule
        subject = group[0].subject
        joint = ", and " if "," in deeds[0] else " and "
        return Line(f"{self._name(subject)} {joint.join(deeds)}.", rule, (subject,))

    def _contact(self, first: Met, group: list[Event]) -> list[str]:
        vehicle, target = self._name(first.subject), self._name(first.target)
        tries = [event for event in group if isinstance(event, Met)]
        hits = sum(met.rolled is None or met.rolled.success for met in tries)
        verb = {Maneuver.RAM: "rams", Maneuver.BULL_RUSH: "bull rushes"}.get(
            first.maneuver, "overruns"
        )
        if not hits:
            text = f"{vehicle} fails to {first.maneuver.label} {target}{_times(len(tries))}"
        elif hits < len(tries):
            text = f"{vehicle} {verb} {target} on {hits} of {len(tries)} tries"
        else:
            text = f"{vehicle} {verb} {target}{_times(hits)}"
        wounds = [event for event in group if isinstance(event, Hurt) and not event.puller]
        dealt = [hurt.amount for hurt in wounds if hurt.subject == first.target]
        taken = sum(hurt.amount for hurt in wounds if hurt.subject == first.subject)
        pushed = sum(e.feet for e in group if isinstance(e, Shifted) and e.subject == first.target)
        text += f" by {pushed} ft" * bool(pushed) + f" for {sum(dealt)} damage" * bool(dealt)
        text += f", and takes {taken}" * bool(taken)
        parties = (first.subject, first.target)
        # The last of each sort stands: "is wrecked" replaces "is broken", but "slows" does not.
        results = {
            (event.subject, isinstance(event, Became) and event.phrase.split()[0]): event
            for event in group
            if isinstance(event, Became | Stopped) and event.subject in parties
        }
        provokes = ["It provokes an attack of opportunity."] * any(met.provokes for met in tries)
        return [f"{text}.", *(self.sentence(event).text for event in results.values()), *provokes]

    def _tumbles(self, group: list[Event]) -> Iterator[str]:
        riders = dict.fromkeys(event.subject for event in group if isinstance(event, Shifted))
        if len(riders) > 2:
            yield f"{len(riders)} aboard are thrown."
            return
        for id in riders:
            deeds = [deed for event in group if event.subject == id and (deed := _tumble(event))]
            if deeds:
                listed = " and ".join(filter(None, [", ".join(deeds[:-1]), deeds[-1]]))
                yield f"{self._name(id)} {listed}."

    def sentence(self, event: Event) -> Line:
        name = self._name(event.subject)
        line = Line("", event.rule, (event.subject,))
        typed = " (typed)" if event is self._typed else ""
        match event:
            case Acted():
                return self._action(event, typed)
            case Met():
                return self._meeting(event, typed)
            case Slid():
                text = f"The inertia slide is {event.feet} ft{typed}."
                return replace(line, text=text, sums=(Sum("Slide", event.parts, event.feet),))
            case Tried():
                verb = "makes" if event.rolled.success else "fails"
                score = _score(event.rolled, typed, "DC")
                text = f"{event.puller or name} {verb} the {event.attempt}: {score}."
                return replace(line, text=text, sums=_sums(event.rolled, typed, "DC"))
            case Hurt():
                hardness = " after hardness" * (event.parts[-1].label == "Hardness")
                text = f"{event.puller or name} takes {event.amount} damage{hardness}{typed}."
                return replace(line, text=text, sums=(Sum("Damage", event.parts, event.amount),))
            case Shifted(rule=Rule.RESTING_PLACE):
                return replace(line, text=f"{name} comes to rest in the turning area.")
            case Shifted(feet=0):
                deed = "has no room to be pushed" if event.rule is Rule.BULL_RUSH else "is jolted"
                return replace(line, text=f"{name} {deed}.")
            case Shifted():
                verb = "pushed" if event.rule is Rule.BULL_RUSH else "thrown"
                return replace(line, text=f"{name} is {verb} {event.feet} ft.")
            case Stopped():
                speed = f" from {event.speed} ft" if event.speed else ""
                return replace(line, text=f"{name} comes to a sudden stop{speed}.", tone="bad")
        assert isinstance(event, Became)
        return replace(line, text=f"{name} {event.phrase}.")

    def _action(self, event: Acted, typed: str) -> Line:
        action, name = Action(event.action), self._name(event.subject)
        speed = f" Speed {event.speed_before} → {event.speed} ft."
        speed *= event.speed != event.speed_before
        about = (event.subject, *(id for id in [event.driver] if id and not self._hidden(id)))
        if action is Action.UNCONTROLLED:
            text = f"{name} is uncontrolled.{speed}" if event.speed_before else f"{name} stays put."
            return Line(text, event.rule, about)
        driver = self._name(about[-1])
        if event.rolled is None:
            deed = f"{action.label} needs no check" if event.success else "holds course"
            return Line(f"{driver}{':' * event.success} {deed}.{speed}", event.rule, about)
        verb = "succeeds at" if event.success else "fails"
        ruling = " by the GM's call" * event.overruled
        text = f"{driver} {verb} {action.label}{ruling}: {_score(event.rolled, typed, 'DC')}."
        tone = "good" if event.success else "bad"
        return Line(text + speed, event.rule, about, tone, _sums(event.rolled, typed, "DC"))

    def _meeting(self, event: Met, typed: str) -> Line:
        vehicle, target = self._name(event.subject), self._name(event.target)
        about = (event.subject, event.target)
        if event.maneuver is Maneuver.AVOIDED:
            return Line(f"{target} steps aside from {vehicle}.", event.rule, about)
        if event.rolled is None:
            return Line(f"{vehicle} rams {target}.", event.rule, about)
        against = "CMD" if self._knows(event.target) else None
        verb = "succeeds" if event.rolled.success else "fails"
        text = f"The {event.maneuver.label} of {target} {verb}: "
        text += f"{_score(event.rolled, typed, against)}."
        text += " It provokes an attack of opportunity." * event.provokes
        return Line(text, event.rule, about, sums=_sums(event.rolled, typed, against))


def _tumble(event: Event) -> str:
    match event:
        case Shifted() if event.feet:
            return f"is thrown {event.feet} ft"
        case Hurt():
            return f"takes {event.amount}"
    return event.phrase if isinstance(event, Became) else ""


def _score(rolled: Rolled, typed: str, against: str | None) -> str:
    bonus = rolled.total - rolled.die
    die = f"{rolled.die}{typed}" if rolled.how == "d20" else f"{rolled.die} ({rolled.how.lower()})"
    score = f"{die} {'−' if bonus < 0 else '+'} {abs(bonus)} = {rolled.total}"
    return f"{score} against {against} {rolled.check.dc}" if against else score


def _sums(rolled: Rolled, typed: str, against: str | None) -> tuple[Sum, ...]:
    check = rolled.check
    roll = Sum("Roll", (Term(rolled.how + typed, rolled.die), *check.bonus), rolled.total)
    return (roll, Sum(against, check.against, check.dc)) if against else (roll,)


def _groups(events: list[Event]) -> list[list[Event]]:
    """All the steps together, all the contacts with one target together, and each stop."""
    groups: dict[object, list[Event]] = {}
    contact: Met | None = None
    key: object = None
    for number, event in enumerate(events):
        if isinstance(event, Stepped | Swept):
            contact, key = None, ("travel", event.subject)
        elif isinstance(event, Met):
            contact, key = event, (event.target, event.maneuver)
        elif event.rule is Rule.BULL_RUSH:
            # In a chain, each one's fate belongs with its own roll, not with the last one made.
            own = (event.subject, Maneuver.BULL_RUSH)
            contact, key = (cast(Met, groups[own][0]), own) if own in groups else (None, number)
        elif isinstance(event, Stopped):
            if not (contact and event.subject == contact.target):
                contact, key = None, ("stop", number)
        elif event.rule is Rule.SUDDEN_STOP:
            key = key if contact or _is_stop(key) else ("stop", number)
        elif not (contact and event.rule in (contact.rule, *_AFTERMATH)):
            contact, key = None, number
        groups.setdefault(key, []).append(event)
    return list(groups.values())


def _is_stop(key: object) -> bool:
    return isinstance(key, tuple) and key[0] == "stop"
