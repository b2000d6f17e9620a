"""A power and all its victims in one line."""

from collections import defaultdict

from wideturn.rules.engine import sea_book
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.events import Attacked, Attempt, Hurt, Told, Tried
from wideturn.rules.engine.happenings import (
    Affected,
    ChangedState,
    Conjured,
    FellProne,
    HeldFast,
    LeftToTheGm,
    PartChangedState,
    Relieved,
    TeamFell,
    Unaffected,
    Unseated,
    UsedPower,
    Warded,
)
from wideturn.rules.engine.sea_events import CrewFell, LostCrew
from wideturn.rules.model.parts import is_plural
from wideturn.table.log.phrases import MOST_NAMED, counted, listed, regains, some_of
from wideturn.table.log.sentences import Sentences, how_missed, is_a_guess

_Victims = dict[tuple[str, str], list[Told]]
"""What befell each, by its id and the name of any part or puller."""

_AFFECTED, _MISSED = "is affected", "is missed"
_SAVES = (Attempt.FORTITUDE, Attempt.REFLEX, Attempt.WILL)
_OWN_RULES = (Rule.POWER, Rule.HAZARD, sea_book.CREW)


def _is_its_save(event: Tried) -> bool:
    """Against the power or the hazard that it leaves, and not what follows, such as a fire."""
    return event.attempt in _SAVES and event.rule in _OWN_RULES


def power_headline(words: Sentences, first: UsedPower, group: list[Told]) -> list[str]:
    opening = f"{words.title(first.subject)} {words.phrase(first)}"
    tries = [one for one in group if isinstance(one, Tried)]
    for one in tries:
        if one.attempt is Attempt.CONCENTRATE and not one.success:
            return [f"{opening}, but fails to concentrate {one.why}, and loses it."]
    victims = _by_victim(group)
    if len(told := _fates(words, first, victims)) > MOST_NAMED:
        # However many it catches, the table wants to hear what it did to the heroes.
        heals = any(isinstance(one, Hurt) and one.seen_amount < 0 for one in group)
        heroes = {who: own for who, own in victims.items() if words.is_hero(who[0]) and not heals}
        rest = [own for who, own in victims.items() if who not in heroes]
        told = _fates(words, first, heroes)
        if rest:
            told.append(_tally([one for own in rest for one in own], len(rest), bool(heroes)))
    left = [words.line(one).text for one in group if isinstance(one, Conjured) and one.deck]
    for one in tries:
        if one.attempt is Attempt.DISPEL:
            ended = (words.line(each).text for each in group if isinstance(each, Relieved))
            left += ended if one.success else ["The dispel check fails."]
    told += [f"What it does: {first.gist}"] * bool(first.gist)
    return [f"{opening}.", *left, *told, *results(words, group)]


def _fates(words: Sentences, first: UsedPower, victims: _Victims) -> list[str]:
    """A sentence for all who fare alike."""
    fates: dict[tuple[str, ...], list[str]] = defaultdict(list)
    plurals = set()
    for (id, part), events in victims.items():
        if fate := _fate(first, events):
            fates[fate].append(words.part_of(id, part))
            plurals |= {fate} if is_plural(part) else set()
    # That a rage affects whoever rages goes without saying.
    if fates.get((_AFFECTED,)) == [words.title(first.subject)]:
        del fates[(_AFFECTED,)]
    return [_sentence(names, fate, fate in plurals) for fate, names in fates.items()]


def _by_victim(group: list[Told]) -> _Victims:
    found: _Victims = defaultdict(list)
    for event in group:
        match event:
            case Attacked():
                found[event.target, event.part].append(event)
            case Tried(attempt=Attempt.OVERCOME):
                found[event.other or "", ""].append(event)
            case Tried() | Affected() if not isinstance(event, Tried) or _is_its_save(event):
                found[event.subject, event.puller or ""].append(event)
            case Hurt():
                found[event.subject, event.part].append(event)
            case Warded() | Unaffected() | LeftToTheGm():
                found[event.subject, event.puller].append(event)
    return found


def _fate(first: UsedPower, events: list[Told]) -> tuple[str, ...]:
    """Such as "saves" and "takes 12 damage". Each starts with its verb."""
    tries = [one for one in events if isinstance(one, Tried)]
    rays = [one for one in events if isinstance(one, Attacked)]
    shots = [one.hit for one in rays]
    wounds = [one for one in events if isinstance(one, Hurt)]
    lost, guess = (
        sum(one.seen_amount for one in wounds),
        any(is_a_guess(one) or one.amount is None for one in wounds),
    )
    effects = [*dict.fromkeys(_affliction(first, one) for one in events if type(one) is Affected)]
    ward = next((one.effect for one in events if isinstance(one, Warded)), "")
    words = (
        (ward, f"is kept safe by {ward}"),
        (any(isinstance(one, Unaffected) for one in events), "is immune, or too strong for it"),
        (any(one.attempt is Attempt.OVERCOME and not one.success for one in tries), "resists it"),
        (len(shots) > 1 and any(shots), f"is hit by {sum(shots)} of {len(shots)}"),
        (shots and not any(shots), _MISSED + how_missed(rays)),
        (any(one.attempt in _SAVES and one.success for one in tries), "saves"),
        (lost > 0, f"takes {lost} damage" + " before any defences" * guess),
        (lost < 0, regains(-lost, guess)),
        (any(isinstance(one, LeftToTheGm) for one in events), _AFFECTED),
        (effects, f"is {listed(effects)}"),
    )
    return tuple(dict.fromkeys(text for applies, text in words if applies))


def _sentence(names: list[str], deeds: tuple[str, ...], plural: bool = False) -> str:
    def of_several(deed: str) -> str:
        verb, gap, rest = deed.partition(" ")
        return ("are" if verb == "is" else verb.removesuffix("s")) + gap + rest

    if len(deeds) == 1 and deeds[0].startswith(_MISSED):  # Or it reads as if she were mourned.
        return f"It misses {some_of(names)}{deeds[0].removeprefix(_MISSED)}."
    told = map(of_several, deeds) if plural or len(names) > 1 else deeds
    return f"{some_of(names)} {listed([*told])}."


def _affliction(first: UsedPower, event: Affected) -> str:
    if not event.conditions:
        return "affected" if event.effect == first.power else f"affected by {event.effect}"
    lasting = f" for {counted(event.rounds, 'round')}" if event.rounds else ""
    return listed(list(event.conditions)) + lasting


def _tally(group: list[Told], caught: int, more: bool) -> str:
    saves = [one.success for one in group if isinstance(one, Tried) and _is_its_save(one)]
    amounts = [one.seen_amount for one in group if isinstance(one, Hurt) and one.seen_amount]
    text = f"It reaches {caught}" + " more" * more
    text += f", and {sum(saves) or 'none'} save{'s' * (sum(saves) == 1)}" * bool(saves)
    if amounts:
        least, most = min(map(abs, amounts)), max(map(abs, amounts))
        what = "healed" if amounts[0] < 0 else "damage"
        unsure = amounts[0] < 0 and any(
            isinstance(one, Hurt) and one.amount is None for one in group
        )
        start = "up to " if unsure else f"{least} to " * (least < most)
        text += f": {start}{most} {what}" + " each" * (caught > 1)
        unhurt = sum(isinstance(one, Hurt) and not one.seen_amount for one in group)
        text += f", but for {unhurt} at full health" * bool(unhurt and amounts[0] < 0)
    return f"{text}."


def results(words: Sentences, group: list[Told]) -> list[str]:
    """Who is down or stuck, with those of one fate together."""
    told_of = ChangedState | PartChangedState | FellProne | Unseated | HeldFast | TeamFell
    crews = [words.line(one).text for one in group if isinstance(one, LostCrew)]
    crews = crews or [words.line(one).text for one in group if isinstance(one, CrewFell)]
    last = {(one.subject, type(one)): one for one in group if isinstance(one, told_of)}
    alike: dict[str, list[Told]] = defaultdict(list)
    for event in last.values():
        alike[words.phrase(event)].append(event)
    told = []
    for phrase, events in alike.items():
        if len(events) == 1 or isinstance(events[0], PartChangedState | TeamFell):
            told += [words.line(one).text for one in events]
        else:
            told.append(_sentence([words.title(one.subject) for one in events], (phrase,)))
    return told + crews
