"""The ways in which a vehicle moves, which its block spreads over four entries."""

import re
from typing import NamedTuple

from wideturn.library import catalogue
from wideturn.library.statblocks.marks import COUNT, NUMBER
from wideturn.library.statblocks.sheet import Sheet, quoted, whole
from wideturn.library.statblocks.text import outside_brackets, pattern, split
from wideturn.rules.model.creature import Puller
from wideturn.rules.model.vehicle import Mode, Propulsion

_MOST_MODES = 8
_SPEED = pattern(r"max(?:imum|\.)? speed~")
_ACCELERATION = pattern(r"acceleration~")
_PROPULSION = pattern(r"(?<!of )(?<![a-z])propulsion~(?=[a-z])")
_CREW = pattern(r"\bcrew~(?=\d)")
_END = pattern(
    r"acceleration|\bCM[BD]\b|ramming damage|(?:driving|sailing|piloting) (?:check|space)"
    r"|forward facing|(?:driving|control) device|means of propulsion|\bcrew~\d|\bdecks~\d"
    r"|\bweapons\b|\bcargo\b|\bpassengers~\d|description|statistics"
)
_OR = pattern(r"(?:[,;](?!\d{3})|\bor\b)")
_FEET = pattern(rf"({COUNT}) ?(?:ft|feet|'|$|\()")
_OF_THE_TEAM = pattern(
    r"(twice|half|three times)? ?the (?:base )?speed of[^+\d-]{0,60}([+-]\d{1,3})?"
)
_TIMES = {"twice": 2, "half": 0.5, "three times": 3}
_PULLERS = pattern(rf"({NUMBER}) (large|medium)")
_LAUNCH = pattern(r"\((\d{1,3}) ?ft\.? (?:when|at|on|from)")

_WORDS = {
    Propulsion.AIR_CURRENT: pattern(r"\b(?:air|wind|sails?)\b"),
    Propulsion.PULLED: pattern(r"\bpull"),
    Propulsion.PUSHED: pattern(r"\b(?:push|row|oar)"),
    Propulsion.ALCHEMICAL: pattern(r"\b(?:alchem|engine|steam)"),
    Propulsion.MAGIC: pattern(r"\bmagic(?!ally)"),
    Propulsion.WEIRD_CURRENT: pattern(r"\bweird"),
}
_NAMES = {
    **{Propulsion.AIR_CURRENT: "sails", Propulsion.PULLED: "team", Propulsion.PUSHED: "oars"},
    **{Propulsion.ALCHEMICAL: "engine", Propulsion.MAGIC: "magic"},
    **{Propulsion.WEIRD_CURRENT: "weird current", Propulsion.WATER_CURRENT: "current"},
}

Means = tuple[Propulsion, ...]


class PrintedPropulsion(NamedTuple):
    text: str
    """The Propulsion entry."""
    modes: tuple[Mode, ...]
    team: tuple[Puller, ...]
    launch: int | None


def entry(sheet: Sheet, label: re.Pattern[str]) -> str:
    return sheet.entry(label, _END)


def drive_of(sheet: Sheet) -> PrintedPropulsion:
    text, speeds = entry(sheet, _PROPULSION), entry(sheet, _SPEED)
    ways = _ways(sheet, text, speeds)
    fitted = tuple(dict.fromkeys(means for way in ways for means in way))
    team = _team(sheet, text) if Propulsion.PULLED in fitted else ()
    thrusts = entry(sheet, _ACCELERATION)
    by_means = {_meant(one, fitted): one for one in reversed(split(thrusts, _OR))}
    modes: dict[Means, Mode] = {}
    for speed in split(speeds, _OR)[:_MOST_MODES] or [""]:
        means = _meant(speed, fitted) or ways[0]
        if means in modes or not set(means) <= set(fitted):
            sheet.doubt("propulsion", f"The speed {quoted(speed)} is left out: nothing drives it.")
            continue
        modes[means] = _mode(sheet, means, speed, by_means.get(means) or by_means.get(()), team)
    if not modes:
        modes[ways[0]] = _mode(sheet, ways[0], "", "", team)
    if unused := set(fitted).difference(*modes):
        names = " or ".join(sorted(_NAMES[means] for means in unused))
        sheet.doubt("propulsion", f"No speed is given for its {names}.")
    launch = _LAUNCH.search(thrusts)
    first = sheet.feet("acceleration", int(launch[1]), 5) if launch else None
    return PrintedPropulsion(text, tuple(modes.values()), team, first)


def _named(text: str) -> Means:
    return tuple(means for means, words in _WORDS.items() if words.search(text))


def _ways(sheet: Sheet, text: str, speeds: str) -> list[Means]:
    """Any boat can ride a current, so that is listed only for one that has nothing else."""
    ways = []
    for way in split(text, _OR):
        named = _named(way)
        if "muscle" in way.lower() and not {Propulsion.PULLED, Propulsion.PUSHED} & set(named):
            named += (Propulsion.PULLED if "pulling" in speeds.lower() else Propulsion.PUSHED,)
        ways += [named] * bool(named)
    if ways or "current" in text.lower():
        return ways or [(Propulsion.WATER_CURRENT,)]
    sheet.doubt("propulsion", "None was found, so this is a guess.")
    return [_named(speeds) or (Propulsion.PUSHED,)]


def _meant(figure: str, fitted: Means) -> Means:
    """What a speed is for, as in "120 ft. (current and muscle)"."""
    meant, words = set(_named(figure)), figure.lower()
    if "muscle" in words:
        meant.add(Propulsion.PULLED if Propulsion.PULLED in fitted else Propulsion.PUSHED)
    if "current" in words and not meant & {Propulsion.AIR_CURRENT, Propulsion.WEIRD_CURRENT}:
        currents = [means for means in fitted if means.endswith("current")]
        meant.update(currents[:1] or [Propulsion.WATER_CURRENT])
    if _LAUNCH.search(figure):
        return ()
    return tuple(means for means in _NAMES if means in meant)


def _mode(
    sheet: Sheet, means: Means, speed: str, thrust: str | None, team: tuple[Puller, ...]
) -> Mode:
    pulled = Propulsion.PULLED in means
    return Mode(
        name=" and ".join(_NAMES[one] for one in means).capitalize()[:80],
        propulsion=means,
        max_speed=_feet(sheet, "max_speed", speed, team, 60),
        acceleration=_feet(sheet, "acceleration", thrust or "", team, 15),
        crew_needed=_crew(sheet, means),
        team_length=catalogue.CREATURES[team[0].kind].size.space if pulled else 0,
    )


def _feet(sheet: Sheet, field: str, text: str, team: tuple[Puller, ...], default: int) -> int:
    if team and (found := _OF_THE_TEAM.search(text)):
        if field == "max_speed":
            sheet.doubt(field, f"It follows the team’s speed. A {team[0].kind}’s stands in.")
        times = _TIMES.get((found[1] or "").lower(), 1)
        return sheet.feet(field, int(team[0].speed * times) + int(found[2] or 0), 5)
    found = _FEET.match(text)
    return sheet.feet(field, whole(found[1]), 5) if found else sheet.missing(field, default)


def _team(sheet: Sheet, text: str) -> tuple[Puller, ...]:
    """Horses, unless it takes only Medium creatures."""
    counts = {size.lower(): count.lower() for count, size in _PULLERS.findall(text)}
    if not counts:
        sheet.doubt("team_length", "The size of its team was not found, so one horse stands in.")
    count = counts.get("large") or counts.get("medium") or "1"
    number = sheet.within("team_length", whole(count), 1, 20)
    return catalogue.team_of("pony" if set(counts) == {"medium"} else "horse", number)


def _crew(sheet: Sheet, means: Means) -> int:
    """A small vehicle's block has no such entry. "20 or 160 (if rowed)" is by mode."""
    text = entry(sheet, _CREW)
    found = re.match(rf"({COUNT})(?:[ _]{{0,80}}or ({COUNT}))?", outside_brackets(text).lower())
    if not found:
        return 0
    if found[2] and Propulsion.PUSHED not in _named(text):
        sheet.doubt("crew_needed", f"The block has {quoted(text)}.")
    crew = found[2] if found[2] and Propulsion.PUSHED in means else found[1]
    return sheet.within("crew_needed", whole(crew), 0, 10_000)
