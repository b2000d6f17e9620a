"""Sentences folded into lines, so that one collision or one attack is one line."""

from collections.abc import Iterator

from msgspec.structs import replace

from wideturn.rules.engine import sea_book
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.events import (
    Attacked,
    Attempt,
    Hurt,
    Maneuver,
    Met,
    OfDriver,
    Plain,
    Shift,
    Shifted,
    Stepped,
    Stopped,
    Swept,
    Told,
    Tried,
)
from wideturn.rules.engine.happenings import (
    BeganFullAttack,
    Caught,
    Dismounted,
    Exploded,
    Fell,
    FellProne,
    Fired,
    Leapt,
    Unseated,
    UsedPower,
)
from wideturn.rules.engine.sea_book import AT_SEA
from wideturn.rules.engine.sea_events import Contested
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import SWERVES, TURNS, Step
from wideturn.rules.model.variant import Rules
from wideturn.rules.model.vehicle import Vehicle
from wideturn.table.log.fates import befalls, is_grave_for
from wideturn.table.log.folding import groups, opener_of
from wideturn.table.log.follow_ups import follow_ups, without_figures
from wideturn.table.log.lines import Line, Signed
from wideturn.table.log.phrases import attempt, listed, some_of
from wideturn.table.log.powers import power_headline, results
from wideturn.table.log.sentences import PROVOKES, Sentences, defended, how_missed, wielding


def _times(count: int) -> str:
    return {1: "", 2: " twice"}.get(count, f" {count} times")


def _score(blows: list[Attacked]) -> str:
    hits, tries = sum(one.hit for one in blows), len(blows)
    score = f"{hits} of {tries} hit" if tries > 1 else "a hit" if hits else "a miss"
    return score + how_missed(blows)


def _pluses(blows: list[Attacked]) -> list[str]:
    pluses = dict.fromkeys(without_figures(one.plus) for one in blows if one.plus)
    return [f"Plus {plus}." for plus in pluses]


def _tries(group: list[Told]) -> list[Tried]:
    """A ship's save against catching fire comes after the damage, and spares her none of it."""
    return [one for one in group if isinstance(one, Tried) and one.rule != sea_book.FIRE]


def _is_a_tumble(group: list[Told], sentences: int) -> bool:
    """A leap or a fall that takes one sentence better than several."""
    opener = opener_of(group[0])
    if isinstance(opener, Unseated):
        return True
    falls = any(isinstance(one, Fell | FellProne) for one in group)
    return isinstance(opener, Leapt | Dismounted | Fell) and falls and sentences > 2


def _side(step: Step) -> str:
    return "left" if step is Step.TURN_LEFT else "right"


def _with_fates(line: Line, group: list[Told]) -> Line:
    """Only of the things that it names, since an event can hold the id of a hidden one."""
    fated = set(map(befalls, group))
    befell = tuple(id for id in line.about if id in fated)
    wounds = (one for one in group if isinstance(one, Hurt) and one.subject in befell)
    stricken = {id for event in group for id in is_grave_for(event)}
    grave = tuple(id for id in line.about if id in stricken)
    harm = sum(max(one.seen_amount, 0) for one in wounds)
    return replace(line, befell=befell, grave=grave, harm=harm)


class Narrator(Sentences):
    def lines(self, events: list[Told]) -> list[Line]:
        lines = [
            _with_fates(self._followed_up(line, group) if self._gm else line, group)
            for group in groups(_whole_walks(events))
            if (line := self._fold(group)).text
        ]
        return [*map(self._at_sea, lines)] if self._board.options.rules is Rules.NAVAL else lines

    def _at_sea(self, line: Line) -> Line:
        """What befalls a ship cites the naval rules."""
        ship = self._board.things.get(line.about[0]) if line.about else None
        if line.details:
            line = replace(line, details=tuple(map(self._at_sea, line.details)))
        if line.rule in AT_SEA and isinstance(ship, Vehicle) and ship.berth:
            return replace(line, rule=AT_SEA[line.rule])
        return line

    def _followed_up(self, line: Line, group: list[Told]) -> Line:
        things = self._board.things
        hits = (one for one in group if isinstance(one, Attacked) and one.plus)
        notes = dict.fromkeys(
            note
            for hit in hits
            if isinstance(attacker := things.get(hit.subject), Creature)
            if isinstance(things.get(hit.target), Creature)
            for note in follow_ups(attacker, hit.plus)
        )
        return replace(line, text=" ".join((line.text, *notes))) if notes else line

    def _fold(self, group: list[Told]) -> Line:
        first = group[0]
        if isinstance(first, Stepped | Swept):
            return self._movement(group)
        if isinstance(first, Signed):
            line = self._fold(group[1:]) if group[1:] else Line("")
            text = line.text and f"{line.text} (Entered by {first.name}.)"
            return replace(line, text=text, by=first.seat)
        details = tuple(line for event in group if (line := self.line(event)).text)
        has_gist = isinstance(first, UsedPower) and first.gist
        aside = isinstance(first, Tried) and first.aside
        if len(details) < 2 and not (has_gist or aside or isinstance(first, BeganFullAttack)):
            return details[0] if details else Line("")
        match first:
            case Met():
                headline = self._contact(first, group)
                if first.rolled and first.maneuver is Maneuver.RAM:
                    headline.insert(1, details[0].text)  # Only a ship rolls for it.
            case Attacked():
                headline = self._hit(first, group)
            case BeganFullAttack():
                headline = self._full_attack(first, group)
            case UsedPower():
                headline = power_headline(self, first, group)
            case Exploded():
                caught = len(_tries(group))
                headline = [details[0].text, f"{caught} in the blast take {self._damage(group)}."]
            case Fired():
                headline = self._volley(first, group)
            case Tried(aside=True):
                headline = self._slipping(group)
            case Contested():
                headline = [details[0].text]
            case Caught():
                headline = self._hazard(first, group)
            case _ if isinstance(opener_of(first), Stopped):
                # After a question, it goes on from wherever that was.
                headline = [details[0].text, *self._throws(group[1:])]
            case _ if _is_a_tumble(group, len(details)):
                headline = self._tumble(group)
            case _:
                headline = [detail.text for detail in details]
        if not details:
            return Line("")
        about = tuple(dict.fromkeys(id for detail in details for id in detail.about))
        return Line(" ".join(headline), first.rule, about, details[0].tone, details=details)

    def _movement(self, group: list[Told]) -> Line:
        steps = [event for event in group if isinstance(event, Stepped)]
        deeds, rule = [], str(Rule.STEPS)
        if feet := sum(step.feet for step in steps):
            verb = "slides" if steps[0].slide else "backs up" if steps[0].backward else "moves"
            swerves = sum(step.step in SWERVES for step in steps)
            deeds.append(f"{verb} {feet} ft" + (f", swerving{_times(swerves)}" if swerves else ""))
        for event in group:
            if isinstance(event, Stepped) and event.step in TURNS:
                turns = self._turns(event)
                deeds.append(f"{turns} to the {_side(event.step)}, facing {event.pose.facing}")
                rule = event.rule
            elif isinstance(event, Swept) and not any(step.step in TURNS for step in steps):
                deeds.append(f"swings into a wide turn to the {_side(event.step)}")
                rule = event.rule
        subject = group[0].subject
        joint = ", and " if "," in deeds[0] else " and "
        return Line(f"{self.title(subject)} {joint.join(deeds)}.", rule, (subject,))

    def _turns(self, step: Stepped) -> str:
        """The naval rules have no turn that they call standard."""
        if step.wide:
            return "makes a wide turn"
        ship = self._board.things.get(step.subject)
        return "turns" if isinstance(ship, Vehicle) and ship.berth else "makes a standard turn"

    def _contact(self, first: Met, group: list[Told]) -> list[str]:
        vehicle, target = self.title(first.subject), self.title(first.target)
        tries = [event for event in group if isinstance(event, Met)]
        hits = sum(met.rolled is None or met.rolled.success for met in tries)
        verbs = {Maneuver.RAM: "rams", Maneuver.BULL_RUSH: "bull rushes"}
        verb = verbs.get(first.maneuver, "overruns")
        if not hits:
            text = f"{vehicle} fails to {first.maneuver.label} {target}{_times(len(tries))}"
        elif hits < len(tries):
            text = f"{vehicle} {verb} {target} on {hits} of {len(tries)} tries"
        else:
            text = f"{vehicle} {verb} {target}{_times(hits)}"
        wounds = [event for event in group if isinstance(event, Hurt) and not event.part]
        dealt: list[Told] = [hurt for hurt in wounds if hurt.subject == first.target]
        taken = sum(hurt.amount or 0 for hurt in wounds if hurt.subject == first.subject)
        pushed = sum(e.feet for e in group if isinstance(e, Shifted) and e.subject == first.target)
        text += f" by {pushed} ft" * bool(pushed) + f" for {self._damage(dealt)}" * bool(dealt)
        text += f", and takes {taken}" * bool(taken)
        provokes = [PROVOKES] * any(met.provokes for met in tries)
        return [f"{text}.", *self._results(group, first.subject, first.target), *provokes]

    def _hit(self, first: Attacked, group: list[Told]) -> list[str]:
        if not first.hit:
            return [text for event in group if (text := self.line(event).text)]
        blow = f"{self.blow(first)} for {self._damage(group)}."
        tries = (one for one in group if isinstance(one, Tried) and one.rule == Rule.COUP_DE_GRACE)
        saves = [self.line(one).text for one in tries]
        return [blow, *_pluses([first]), *saves, *self._results(group, first.target)]

    def _full_attack(self, first: BeganFullAttack, group: list[Told]) -> list[str]:
        if not (blows := [event for event in group if isinstance(event, Attacked)]):
            return []
        hits, criticals = sum(one.hit for one in blows), sum(one.critical for one in blows)
        whom = self.part_of(first.target, blows[0].part)
        text = f"{self.title(first.subject)} makes a full attack on {whom}{wielding(blows)}: "
        text += _score(blows) + f", {criticals} critical" * bool(criticals)
        text += f", for {self._damage(group)}" * bool(hits)
        return [f"{text}.", *_pluses(blows), *self._results(group[1:], first.target)]

    def _damage(self, events: list[Told]) -> str:
        """Players get the blow, which is more than the GM's figure if there is hardness."""
        wounds = [event for event in events if isinstance(event, Hurt)]
        before = " before any hardness" * any(one.amount is None for one in wounds)
        return f"{sum(one.seen_amount for one in wounds)} damage{before}{defended(wounds)}"

    def _volley(self, first: Fired, group: list[Told]) -> list[str]:
        shots = [event for event in group if isinstance(event, Attacked)]
        if not shots:
            return [self.line(first).text]
        hits, target = sum(shot.hit for shot in shots), shots[0].target
        score = _score(shots)
        aim = self.part_of(target, shots[0].part)
        whose = f"{self.title(first.subject)}’s"
        who = (
            f"{self.title(first.gunner)} fires {whose}"
            if first.gunner
            else f"{whose} crew fire its"
        )
        cost = "a standard action" if first.own_turn else "no action"
        text = f"{who} {first.bank.lower()} at {aim} ({cost}): {score}"
        text += f", for {self._damage(group)}" * bool(hits)
        text += f" (off the {first.bearing}, within their 45° arc)" * bool(first.bearing)
        text += " (swivelled to the side)" * first.swivelled
        ship = self._board.things.get(first.subject)
        if isinstance(ship, Vehicle) and ship.berth and 0 < ship.crew < ship.crew_needed:
            text += ". She is short of sailors, but her engines have crews of their own"
        return [f"{text}.", *self._results(group[1:], target, first.subject)]

    def _hazard(self, first: Caught, group: list[Told]) -> list[str]:
        saves = [event.success for event in _tries(group)]
        wounds = [event for event in group if isinstance(event, Hurt)]
        taken = sum(wound.seen_amount for wound in wounds)
        one = "the save is made" if any(saves) else "the save fails"
        score = f"{sum(saves)} of {len(saves)} make the save" if len(saves) > 1 else one
        text = f"{self.title(first.subject)} {self.phrase(first)}" + f": {score}" * bool(saves)
        text += f", and it deals {taken}" * bool(taken) + defended(wounds)
        return [f"{text}.", *self._results(group[1:], first.subject)]

    def _slipping(self, group: list[Told]) -> list[str]:
        """The fallen foes whose place in the order has come. Their dice are left to the details."""
        failed = [self.title(one.subject) for one in _tries(group) if not one.success]
        loss = "fail to stabilise, and lose 1 hit point each"
        loss = loss if failed[1:] else "fails to stabilise, and loses 1 hit point"
        return [f"{some_of(failed)} {loss}."] * bool(failed) + results(self, group)

    def _results(self, group: list[Told], *parties: str) -> list[str]:
        """The last of each sort stands: "is wrecked" replaces "is broken", but "slows" does not."""
        latest = {
            (event.subject, type(event)): event
            for event in group
            if isinstance(event, Plain) and not isinstance(event, Shifted)
            if event.subject in parties
        }
        return [text for event in latest.values() if (text := self.line(event).text)]

    def _tumble(self, group: list[Told]) -> list[str]:
        """She is named once, and the rolls are left to the details."""
        who = opener_of(group[0]).subject
        deeds, others = [], []
        # She is prone once she has landed.
        for event in sorted(group, key=lambda one: isinstance(one, FellProne)):
            match event:
                case _ if event.subject != who:
                    others.append(self.line(event).text)
                case Tried(attempt=Attempt.SOFTEN_FALL, success=False):
                    pass
                case Tried():
                    deeds.append(attempt(event, self.title)[not event.success])
                case Fell():
                    deeds.append(f"falls {event.feet} ft")
                case FellProne(afloat=False):
                    deeds.append("lies prone")
                case Hurt():
                    deeds.append(f"takes {event.seen_amount} damage{defended([event])}")
                case _ if isinstance(event, Plain) and not self.phrase(event).startswith("’"):
                    deeds.append(self.phrase(event))
                case _:
                    others.append(self.line(event).text)
        told = listed([*filter(None, deeds)])
        return [*filter(None, (told and f"{self.title(who)} {told}.", *others))]

    def _throws(self, group: list[Told]) -> Iterator[str]:
        """By name, since a question for real dice leaves only some of them to this line."""
        thrown = dict.fromkeys(one.subject for one in group if isinstance(one, Shifted))
        if len(thrown) > 2:
            yield f"{some_of([*map(self.title, thrown)])} are thrown."
            return
        for id in dict.fromkeys(one.subject for one in group if not isinstance(one, OfDriver)):
            deeds = [deed for event in group if event.subject == id and (deed := self._fate(event))]
            if deeds:
                yield f"{self.title(id)} {listed(deeds)}."

    def _fate(self, event: Told) -> str:
        if isinstance(event, Shifted) and not event.feet:
            return ""
        if isinstance(event, Hurt):
            return f"takes {event.seen_amount}"
        return self.phrase(event) if isinstance(event, Plain) else ""


def _whole_walks(events: list[Told]) -> list[Told]:
    """A walk in several legs is told as one."""
    if Shifted not in map(type, events):
        return events
    told: list[Told] = []
    for event in events:
        last = told[-1] if told else None
        legs = [
            one for one in (last, event) if isinstance(one, Shifted) and one.how is Shift.WALKED
        ]
        if len(legs) == 2 and legs[0].subject == legs[1].subject:
            told[-1] = replace(legs[1], feet=legs[0].feet + legs[1].feet)
        else:
            told.append(event)
    return told
