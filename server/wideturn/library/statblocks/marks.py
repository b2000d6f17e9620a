"""The phrases by which a stat block is known, and cutting a paste into its blocks."""

import re
from typing import NamedTuple

from wideturn.library.statblocks.text import one_line, pattern
from wideturn.rules.model.size import Size

SIGNED = r"[+-]?\d{1,3}(?!\d|d\d)"
COUNT = r"(?:\d{1,3},\d{3}|\d{1,6})(?!\d|d\d)"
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
INIT = r"(?<![a-z])init(?:iative)?\.?~"
BASE_ATTACK = r"(?:base at(?:k|tack)\.?(?: bonus)?|\bBAB)~"
ABILITIES = rf"str~{SCORE}{NEXT}dex~{SCORE}{NEXT}con~{SCORE}{NEXT}int~{SCORE}{NEXT}wis~{SCORE}"
_ALIGNMENT = r"[LNC][GNE]|N|neutral|good|evil|alignment|any|unaligned"

MARKS = {
    "size": pattern(rf"\b(?:{_ALIGNMENT})\)?,? ({SIZES}) (?:{TYPES})"),
    "class": pattern(rf"\b({SIZES}) (?:(land|water|sea|air) vehicle|ship)(?= ?(?:\(|squares))"),
    "initiative": pattern(rf"{INIT}{SIGNED}"),
    "squares": pattern(r"\bsquares~\d{1,4} ?[(;]"),
    "touch": pattern(rf"{AC}{SIGNED}{NEXT}\(?(?:flat-? ?footed~{SIGNED}{NEXT})?touch"),
    "hardness": pattern(rf"{AC}{SIGNED}{NEXT}hardness~\d"),
    "hp": pattern(rf"{HP}{COUNT}(?: each)? ?\("),
    "saves": pattern(rf"fort(?:itude)?~{SIGNED}{NEXT}ref"),
    "abilities": pattern(ABILITIES),
    "base attack": pattern(rf"{BASE_ATTACK}{SIGNED}"),
    "cmd": pattern(r"\bCMD~[-+\d]"),
    "top speed": pattern(r"\bmax(?:imum|\.)? speed~(?:\d|twice|the|half)"),
    "base save": pattern(rf"\bbase save~{SIGNED}"),
}
_OPENING = {"size", "class", "initiative", "squares", "touch", "hardness", "hp"}
_OF_VEHICLES = {"class", "squares", "top speed", "base save"}
_OF_THIS_GAME = {"touch", "base attack", "cmd", "squares", "base save"}
_LEAST_MARKS = 3

_OTHER_FIGURES = pattern(r"\bbase statistics\b")
_AFTER_OTHER_FIGURES = pattern(
    r"(?<!ft)(?<!vs)\.(?= |$)|statistics~str~\d|offense~sp|defense~AC"
    rf"|{ABILITIES}{NEXT}cha~{SCORE}{NEXT}{BASE_ATTACK}"
)


class Mark(NamedTuple):
    start: int
    end: int
    kind: str


class Block(NamedTuple):
    before: str
    """From the last figures of any block before it. Its name is in here."""
    text: str
    is_vehicle: bool
    follows: bool
    """Another block came before it."""


def blocks(text: str) -> list[Block]:
    text = _without_other_figures(text)
    marks = sorted(
        Mark(*found.span(), kind) for kind, mark in MARKS.items() for found in mark.finditer(text)
    )
    runs = [run for run in _runs(marks) if _is_block({mark.kind for mark in run})]
    found = []
    for n, run in enumerate(runs):
        start = run[0].start
        since = runs[n - 1][-1].end if n else 0
        end = runs[n + 1][0].start if n + 1 < len(runs) else len(text)
        is_vehicle = len(_OF_VEHICLES & {mark.kind for mark in run}) > 1
        found.append(Block(text[since:start], text[start:end], is_vehicle, n > 0))
    return found


def _is_block(kinds: set[str]) -> bool:
    return len(kinds) >= _LEAST_MARKS and bool(kinds & _OF_THIS_GAME)


def _runs(marks: list[Mark]) -> list[list[Mark]]:
    """A block opens with two opening marks in a row, once the one before is past its own."""
    runs: list[list[Mark]] = [[]]
    seen: set[str] = set()
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        opens = following and len({mark.kind, following.kind} & _OPENING) == 2
        late = "hp" in seen or bool(seen - _OPENING)
        again = mark.kind in seen or mark.kind in ("size", "class", "squares")
        if opens and late and (again or not _is_block(seen) or "cmd" in seen):
            runs.append([])
            seen = set()
        runs[-1].append(mark)
        seen.add(mark.kind)
    return runs


def _without_other_figures(text: str) -> str:
    """The tactics of one who rages or casts spells give her figures without those, too."""
    first, *others = _OTHER_FIGURES.split(text)
    ends = (_AFTER_OTHER_FIGURES.search(other) for other in others)
    kept = (other[end.start() :] if end else "" for other, end in zip(others, ends, strict=True))
    return "\nTactics\n".join([first, *kept])


_RATING = pattern(r"\(?(?<![a-z])CR~(?:\d|-)")
_ABOUT = pattern(
    r"\b(?:XP~\d|\d[\d,]{0,9} XP\b|source\b|(?:fe)?male\b|pg\. ?\d|page \d|https?:|copyright\b)"
)
_LEVELS = pattern(r"[a-z)] \d{1,2}(?:/|$| \()")
_SENTENCE_END = re.compile(r"(?<=[a-z)]{3})[.!?][\"”]?(?: |$)")
_LAST_ENTRY = pattern(r"\b(?:CMD|languages|skills|feats|SQ|gear|treasure|decks|crew|weapons)\b")
_LONGEST_NAME = 60


def name_of(block: Block) -> tuple[str, bool]:
    """And whether it is sure. It stands before the challenge rating, or else heads the block."""
    before = block.before[-1500:]
    ratings = [*_RATING.finditer(before)]
    rated = bool(ratings) and not block.is_vehicle
    lines = (before[: ratings[-1].start()] if rated else before).strip().split("\n")
    if block.follows and len(lines) > 1:
        del lines[0]  # The rest of that block's line.
    names = [_named(line, rated) for line in lines[-4:]]
    name = next(filter(None, reversed(names)), "")
    run_on = len(name) > _LONGEST_NAME or (block.follows and bool(_LAST_ENTRY.search(name)))
    if run_on or (block.follows and "\n" not in block.before):
        return " ".join(name.split()[-2:])[-_LONGEST_NAME:], False
    if not name and (classed := next(filter(_LEVELS.search, lines), "")):
        return one_line(classed)[:_LONGEST_NAME], False
    sure = rated or sum(map(bool, names)) == 1 or (block.is_vehicle and name == names[-1])
    if name.isupper() or name.islower():
        name = " ".join(word.capitalize() for word in name.split())
    return name, sure and bool(name)


def _named(line: str, rated: bool) -> str:
    """What is left of a line without prose, source, race and class."""
    if not rated:
        line = _ABOUT.split(line)[0]
    line = one_line(_SENTENCE_END.split(line)[-1])
    is_other = not rated and (_LEVELS.search(line) or line.lower() in ("lawful", "chaotic", "true"))
    return "" if is_other else re.sub(r"(?i)^name: ", "", line)
