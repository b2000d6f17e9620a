"""The phrases by which a stat block is known, and cutting a paste into its blocks."""

import re
from typing import NamedTuple

from wideturn.library.statblocks.text import one_line, pattern
from wideturn.rules.model.size import Size

SIGNED = r"[+-]?\d{1,3}(?!\d|d\d)"
COUNT = r"(?:\d{1,3},\d{3}|\d{1,6})(?!\d|d\d)"
NUMERALS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
NUMBER = rf"(?:\d{{1,3}}|{'|'.join(NUMERALS)})"
SCORE = r"(?:\d{1,3}(?!\d)|-{1,2}|none|n/a)"
NEXT = r"(?: ?\([^()]{0,120}\))? ?[,;./]? ?"
"""Between two figures of a line: any remark, and any mark."""
SIZES = "|".join(Size)
TYPES = (
    "aberration|animal|construct|dragon|fey|humanoid|magical|monstrous|ooze|outsider|plant|undead"
    "|vermin"
)
HP = r"\b(?:hp|hit points)~"
AC = r"\b(?:AC|armou?r class)~"
TOUCH = r"(?:touch(?: AC)?|\bTAC|\bT(?=~\d))~"
FLAT = rf"(?:(?:flat-? ?footed|FF)~{SIGNED}{NEXT})?"
INIT = r"(?<![a-z])init(?:iative)?\.?~"
BASE_ATTACK = r"(?:base at(?:k|tack)\.?(?: bonus)?|\bBAB)~"
ABILITIES = rf"str~{SCORE}{NEXT}dex~{SCORE}{NEXT}con~{SCORE}{NEXT}int~{SCORE}{NEXT}wis~{SCORE}"
_CASTERS = (
    "adept|alchemist|arcane|bard|bloodline|cleric|domain|druid|inquisitor|magus|oracle|paladin"
    "|ranger|school|sorcerer|summoner|witch|wizard"
)
SPELLS = (
    rf"(?:(?:\b(?:{_CASTERS})|(?-i:[A-Z][a-z]{{2,19}})) ){{0,2}}"
    r"(?:spell-? ?like abilit(?:y|ies)|(?:spells|extracts) (?:known|prepared)|psychic magic"
    r"|(?:known|prepared) (?:[a-z]{1,20} )?spells)(?=~(?:\(|\d|at.will|constant|cantrips|CL ))"
)
"""The heading of a list of them."""
_SIZED = rf"({SIZES}) (?:{TYPES})"
BEFORE_INIT = rf"{_SIZED}(?: [a-z]{{1,8}})?{NEXT}{INIT}"
"""Prose speaks of "any small animal" too."""

MARKS = {
    "size": pattern(rf"\b(?:[LNC][GNE]|N)[,;]? {_SIZED}"),
    "class": pattern(rf"\b({SIZES}) (?:(land|water|sea|air) vehicle|ship)(?= ?(?:\(|squares))"),
    "initiative": pattern(rf"{INIT}{SIGNED}"),
    "squares": pattern(r"\bsquares~\d{1,4} ?[(;]"),
    "touch": pattern(rf"{AC}{SIGNED}{NEXT}\(?{FLAT}(?:\d\d? )?{TOUCH}"),
    "hardness": pattern(rf"{AC}{SIGNED}{NEXT}hardness~\d"),
    "hp": pattern(rf"{HP}{COUNT}(?: each)? ?\("),
    "saves": pattern(rf"for(?:t|titude)?~{SIGNED}{NEXT}ref"),
    "abilities": pattern(ABILITIES),
    "base attack": pattern(rf"{BASE_ATTACK}{SIGNED}"),
    "cmd": pattern(r"\bCMD~[-+\d]"),
    "top speed": pattern(r"\bmax(?:imum|\.)? speed~(?:\d|twice|the|half)"),
    "base save": pattern(rf"\bbase save~{SIGNED}"),
}
_DEFENCES = {"touch", "hardness", "hp"}
_OPENING = {"size", "class", "initiative", "squares", *_DEFENCES}
_CLOSING = {"abilities", "cmd"}
_OF_VEHICLES = {"class", "squares", "top speed", "base save"}
_OF_THIS_GAME = {"touch", "base attack", "cmd", "squares", "base save"}
_LEAST_MARKS = 3
_LONGEST_PREFACE = 1500
_AFTERWORD = pattern(r"(?:^|(?<=\n)|(?=(?-i:[A-Z])))(?:special abilities|ecology)\b")

_OTHER_FIGURES = pattern(r"\b((?:base|raging) statistics)\b")
_AFTER_OTHER_FIGURES = pattern(
    r"(?<!ft)(?<!vs)\.(?= |$)|statistics~str~\d|offense~sp|defense~AC"
    rf"|{ABILITIES}{NEXT}cha~{SCORE}{NEXT}{BASE_ATTACK}"
)


class Landmark(NamedTuple):
    start: int
    end: int
    kind: str


class BlockText(NamedTuple):
    before: str
    """From the last figures of any block before it. Its name is in here."""
    text: str
    is_vehicle: bool
    follows: bool
    """Another block came before it."""
    source: str = ""
    """All of it, from its name to the next one's."""


def blocks(text: str) -> list[BlockText]:
    whole, text = text, _without_other_figures(text)
    marks = sorted(
        Landmark(*found.span(), kind)
        for kind, mark in MARKS.items()
        for found in mark.finditer(text)
    )
    runs = [run for run in _runs(marks) if _is_block({mark.kind for mark in run})]
    found, heads = [], []
    for n, run in enumerate(runs):
        start = run[0].start
        since = runs[n - 1][-1].end if n else 0
        end = runs[n + 1][0].start if n + 1 < len(runs) else len(text)
        is_vehicle = len(_OF_VEHICLES & {mark.kind for mark in run}) > 1
        found.append(BlockText(text[since:start], text[start:end], is_vehicle, n > 0))
        heads.append(since + _head(found[-1]) if n else max(start - _LONGEST_PREFACE, 0))
    return [
        block._replace(text=text[run[0].start : end], source=whole[head:end].strip())
        for block, run, head, end in zip(found, runs, heads, [*heads[1:], None], strict=False)
    ]


def _head(block: BlockText) -> int:
    """Where its name stands, in what is before it."""
    name, _ = name_of(block)
    words = r"\s".join(map(re.escape, name.split()))
    near = max(len(block.before) - _LONGEST_PREFACE, 0)
    places = [one.start() for one in re.compile(words, re.IGNORECASE).finditer(block.before, near)]
    # The line of its race may repeat it, and so may the prose of the block before.
    heading = [at for at in places if RATING.match(block.before[at + len(name) :].lstrip())]
    lines = [at for at in places if block.before[at - 1 : at] == "\n"]
    return (heading or lines or places)[-1] if name and places else len(block.before)


def figures_of(text: str) -> str:
    """Special abilities speak of other creatures' figures too."""
    last = MARKS["cmd"].search(text := _without_other_figures(text))
    afterword = last and _AFTERWORD.search(text, last.end())
    return text[: afterword.start()] if afterword else text


def _is_block(kinds: set[str]) -> bool:
    return len(kinds) >= _LEAST_MARKS and bool(kinds & _OF_THIS_GAME)


def _runs(marks: list[Landmark]) -> list[list[Landmark]]:
    """A block opens with two opening marks in a row, once the one before is past its own.

    A second line of defences in mid-block is the same creature's, such as when it rages.
    """
    runs: list[list[Landmark]] = [[]]
    seen: set[str] = set()
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        opens = following and len({mark.kind, following.kind} & _OPENING) == 2
        past = seen & _CLOSING if mark.kind in _DEFENCES else seen - (_OPENING - {"hp"})
        if opens and past:
            runs.append([])
            seen = set()
        runs[-1].append(mark)
        seen.add(mark.kind)
    return runs


def _without_other_figures(text: str) -> str:
    """The tactics of one who rages or casts spells give her figures without those, too.

    Those are blanked, so that all else keeps its place.
    """
    first, *others = _OTHER_FIGURES.split(text)

    def blanked(label: str, other: str) -> str:
        end = found.start() if (found := _AFTER_OTHER_FIGURES.search(other)) else len(other)
        return "\nTactics".ljust(len(label) + end - 1, "_") + "\n" + other[end:]

    return first + "".join(map(blanked, others[::2], others[1::2]))


RATING = pattern(r"\(?(?<![a-z])CR~(?:\d|-)")
_ABOUT = pattern(
    r"\b(?:XP~\d|\d[\d,]{0,9} XP\b|source\b|(?:fe)?male\b|pg\. ?\d|page \d|https?:|copyright\b)"
    r"|(?:\b(?:(?:lawful|chaotic|true|neutral) )?(?:good|evil|neutral)\W{1,3}|^)"
    rf"{_SIZED}[^.]{{0,80}}$"
)
_CLASS = pattern(r"[a-z)] \d{1,2}(?:/|$| \()")
_TITLE = re.compile(r"(?i:name: )?[^\W\d][^\s:]*(?: [^\s:]+){0,5}")
_SECTION = pattern("defense|offense|statistics|description|tactics|ecology|drive|load|stats")
_SENTENCE_END = re.compile(r"(?<=[a-z)]{3})[.!?][\"”]?(?: |$)")
_LAST_ENTRY = pattern(r"\b(?:CMD|languages|skills|feats|SQ|gear|treasure|decks|crew|weapons)\b")
_GLUED = re.compile(r"(.{0,80}[a-z)])([A-Z][a-z].{0,80})")
_LONGEST_NAME = 60
_LONGEST_HEAD = 400
"""From a rating to the size. One further back may be in the block before."""


def name_of(block: BlockText) -> tuple[str, bool]:
    """And whether it is sure. It stands before the challenge rating, or else heads the block."""
    before = block.before[-3000:].replace(",\n", ", ")
    ratings = [] if block.is_vehicle else [*RATING.finditer(before)]
    lines = (before[: ratings[-1].start()] if ratings else before).strip().split("\n")
    run_on = block.follows and len(lines) == 1
    if ratings and (name := one_line(_SENTENCE_END.split(lines[-1])[-1])):
        near = len(before) - ratings[-1].end() < _LONGEST_HEAD
        sure = near if block.follows else not _may_be_wrapped(lines)
    else:
        name, sure = _heading(lines[block.follows and not run_on :])
    # A page's title can stick to the heading that repeats it.
    if (glued := _GLUED.fullmatch(name)) and glued[2].split()[-1] in glued[1]:
        name = glued[2]
    if run_on or len(name) > _LONGEST_NAME or (block.follows and _LAST_ENTRY.search(name)):
        name, sure = " ".join(name.split()[-2:])[-_LONGEST_NAME:], False
    if name.isupper() or name.islower():
        name = " ".join(word.capitalize() for word in name.split())
    return name[:_LONGEST_NAME], sure and bool(name)


def _may_be_wrapped(lines: list[str]) -> bool:
    """The line above is the start of its name, unless it is a heading that repeats it."""
    if len(lines) != 2 or _ABOUT.search(lines[0]) or lines[0].endswith("."):
        return False
    above, own = (set(re.findall(r"\w+", line.lower())) for line in lines)
    return bool(_TITLE.fullmatch(lines[0])) and not above & own


def _heading(lines: list[str]) -> tuple[str, bool]:
    """The last line that is neither prose, nor a source, nor a race and class."""
    starts = [one_line(_SENTENCE_END.split(_ABOUT.split(line)[0])[-1]) for line in lines]
    others = [line for line in starts if line and not _CLASS.search(line)]
    titles = [line for line in others if _TITLE.fullmatch(line) and not _SECTION.fullmatch(line)]
    if not titles:
        return next(filter(_CLASS.search, reversed(starts)), ""), False
    # A line that only describes it has fewer capitals than its name.
    name = max(reversed(titles[-3:]), key=lambda title: title.split()[-1][0].isupper())
    heads_it = name == lines[-1] or (lines[-2:-1] == [name] and starts[-1] not in others)
    return re.sub(r"(?i)^(?:name:|about) ", "", name), len(titles) == 1 or heads_it
