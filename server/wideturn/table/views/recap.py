"""What has happened to a creature and her ride since her last turn, and who of hers has dropped."""

import re
from collections.abc import Iterator

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from wideturn.rules.engine.book import Rule
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.turn.initiative import turn_of
from wideturn.storage.pages import Page
from wideturn.table.log.accounts import retold
from wideturn.table.log.lines import Line, Log
from wideturn.table.seats import Viewer
from wideturn.table.state import State
from wideturn.table.table import Table
from wideturn.table.views.ranges import Looker

MOST_STEPS = 500
"""How far back it looks."""
_PAGES_AT_ONCE = 25
_CONTACTS = (Rule.RAM, Rule.OVERRUN, Rule.BULL_RUSH)


class Recap(Struct, frozen=True):
    lines: list[Line]


class _Side(Struct):
    clock: TurnState | None = None


class _Head(Struct):
    """As much of an entry as tells whose turn it ended."""

    forward: _Side = msgspec.field(default_factory=_Side)
    back: _Side = msgspec.field(default_factory=_Side)
    turn: int | None = None
    reverting: bool = False


def recap(table: Table, viewer: Viewer, piece: Looker) -> Recap:
    now = table.state
    board = now.for_seat(viewer.seat).known(viewer.is_gm).board
    if not now.roster.controls(viewer, board, piece.id):
        raise Refusal("forbidden", "That is not yours.")
    creature = board.get(Creature, piece.id)
    own, seat = {creature.id, creature.mount, creature.aboard}, viewer.seat and viewer.seat.id
    friends = {one.id for one in board.every(Creature) if one.is_ally_of(creature)}

    def grave(line: Line) -> list[str]:
        return [id for id in line.grave if id in own or id in friends]

    def concerns_her(line: Line, moved: bool) -> bool:
        return bool(own.intersection(line.befell)) and (not moved or line.rule == Rule.EFFECT)

    found: list[Line] = []
    for revision, log, moved in _since_her_turn(table, now, creature):
        found[:0] = (
            _up_to_date(board, _with_the_fallen(_her_part(line, creature, own), grave(line)))
            for line in retold(now, [(revision, log)], viewer.is_gm, viewer.seat)
            if not (line.undone or (seat and line.by == seat))
            if grave(line) or concerns_her(line, moved)
        )
    # The dock has room only for a line or two, and opens with those that are left grave.
    return Recap([replace(line, grave=tuple(grave(line))) for line in found])


def _up_to_date(board: Board, line: Line) -> Line:
    """She reads it later, when one who dropped may be stable, dead, or up again."""
    text, grave = line.text, line.grave
    for one in map(board.things.get, line.grave):
        if not isinstance(one, Creature) or one.state == "dying":
            continue
        now = f"now {one.state}" if one.hp < 0 else "conscious again"
        was = re.compile(rf"(^|(?<=\. )){re.escape(one.title)} is (dying|dead)\.")
        if (said := was.search(text)) and said[2] != one.state:
            since = f"{one.title} was {said[2]}, and is {now}."
            text = text[: said.start()] + since + text[said.end() :]
            text = text.replace(" are dying.", " were dying.")
        if one.hp >= 0:
            grave = tuple(id for id in grave if id != one.id)
    return replace(line, text=text, grave=grave)


def _with_the_fallen(line: Line, ids: list[str]) -> Line:
    """A line that sums up a crowd may leave out who has dropped."""
    falls = (one for one in line.details if one.rule == Rule.DYING)
    untold = [one.text for one in falls if one.about[0] in ids and one.text not in line.text]
    return replace(line, text=" ".join([line.text, *untold]))


def _her_part(line: Line, creature: Creature, own: set[str | None]) -> Line:
    """A line that sums up a crowd tells her of herself, and a sudden stop of nobody else."""
    if not line.details:
        return line
    first = line.details[0]
    if any(one.rule == Rule.SUDDEN_STOP for one in line.details) and line.rule not in _CONTACTS:
        # She may have been thrown off the vehicle that the first of them tells of.
        hers = [one for one in line.details if one.tone == "bad" or own.intersection(one.about[:1])]
        return replace(line, text=" ".join(one.text for one in hers or [first]))
    if creature.id not in line.befell or creature.title in line.text:
        return line
    hers = [one for one in line.details if one.about[:1] == (creature.id,)]
    return replace(line, text=" ".join([line.text, *(one.text for one in hers)]))


def _since_her_turn(
    table: Table, now: State, creature: Creature
) -> Iterator[tuple[int, Log, bool]]:
    """The latest first. The step that ended her turn comes too, and says if it was her move."""
    turn = turn_of(now.board, creature.id)
    for page in _backwards(table, now):
        head = msgspec.json.decode(page.entry, type=_Head)
        if head.reverting or page.revision in now.ledger.undone:
            continue
        before, after = head.back.clock, head.forward.clock
        if before and after and after.round < before.round:
            return  # The scene began here.
        # A question between rounds comes before the next turn has its serial.
        passed = before and after and (before.serial, before.turn) != (after.serial, after.turn)
        hers = bool(passed and before and turn and before.turn == turn.key)
        under_way = turn and now.game.clock.turn == turn.key and head.turn == now.game.clock.serial
        if page.log and not under_way:
            log = msgspec.json.decode(page.log, type=Log)
            steps = (cue.id for cue in log.gm.cues if cue.cue in ("step", "slide", "turn"))
            yield page.revision, log, hers and turn is not None and turn.key in steps
        if hers:
            return


def _backwards(table: Table, now: State) -> Iterator[Page]:
    for last in range(now.revision, max(now.revision - MOST_STEPS, 0), -_PAGES_AT_ONCE):
        yield from reversed(table.store.pages(table.id, max(last - _PAGES_AT_ONCE + 1, 1), last))
