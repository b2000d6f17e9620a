"""Numbering namesakes, so that no gap in the numbers tells of those who are hidden."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, count

from wideturn.rules.engine.play import Play
from wideturn.rules.model.scene import Actor, Thing


def stem(name: str) -> str:
    return re.sub(r" \d+$", "", name)[:70]


def _number(name: str) -> int:
    found = re.search(r" (\d{1,9})$", name)
    return int(found[1]) if found else 1


def _numbered(name: str) -> Iterator[str]:
    return (f"{stem(name)} {n}" for n in count(2))


def _others(play: Play, piece: Actor) -> list[Actor]:
    things = play.board.things.values()
    return [one for one in things if one.id != piece.id and isinstance(one, Actor)]


def name_apart(play: Play, named: Thing) -> Thing:
    """What is in the open is numbered among its like alone. A hidden namesake gives way."""
    board = play.board
    if not (isinstance(named, Actor) and named.name):
        return named
    others = _others(play, named)
    taken = {one.name for one in others if board.hides(named) or not board.hides(one)}
    names = chain([named.name], _numbered(named.name))
    named = play.change(named, name=next(name for name in names if name not in taken))
    for namesake in (one for one in others if one.name == named.name):
        name_apart(play, namesake)
    return named


def name_in_the_open(play: Play, revealed: Thing) -> None:
    """One of several who comes into view takes the lowest number that is free there."""
    if not isinstance(revealed := play.now(revealed), Actor):
        return
    if alike := [one for one in _others(play, revealed) if stem(one.name) == stem(revealed.name)]:
        taken = {_number(one.name) for one in alike if not play.board.hides(one)}
        revealed = _renumbered(play, revealed, next(n for n in count(1) if n not in taken))
    name_apart(play, revealed)


def _renumbered(play: Play, piece: Actor, number: int) -> Actor:
    name = stem(piece.name) + f" {number}" * (number > 1)
    return play.change(piece, name=name) if piece.name else piece


def close_gaps(play: Play) -> None:
    """Where the hidden leave gaps among those of their name, all are numbered anew."""
    board, alike = play.board, defaultdict[str, list[Actor]](list)
    for one in board.things.values():
        if isinstance(one, Actor) and one.name:
            alike[stem(one.name)].append(one)
    for pieces in alike.values():
        seen = {_number(one.name) for one in pieces if not board.hides(one)}
        unseen = {_number(one.name) for one in pieces} - seen
        if seen and unseen and min(unseen) < max(seen):
            pieces.sort(key=lambda one: (board.hides(one), _number(one.name)))
            for number, one in enumerate(pieces, 1):
                _renumbered(play, one, number)
