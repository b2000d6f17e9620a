"""A whole table as one ZIP file: how it began, each step since, and its pictures.

Who sat at it is no part of the file's types, so no key or short code can get into one.
"""

import secrets
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from io import BytesIO
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import UNSET, Meta
from msgspec.structs import asdict, replace

from wideturn.files import limits, pictures
from wideturn.files.format_1 import Format1
from wideturn.files.validate import show, show_change, validating
from wideturn.rules.model import reading
from wideturn.rules.model.board import Board
from wideturn.rules.model.fields import Id, Name, Record, Refusal
from wideturn.rules.model.scene import Setting, Thing
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.turn.game import Game, Pending
from wideturn.storage.pages import Page
from wideturn.table.changes import Change, changes_between
from wideturn.table.history import Bookmarks, Entry, Summary
from wideturn.table.log.lines import Log
from wideturn.table.seats import Roster
from wideturn.table.state import State
from wideturn.table.table import SNAPSHOT_EVERY

FORMAT = 3
"""Of a table's file. Scenes have a number of their own."""

_HEAD, _HISTORY, _PICTURE = "table.json", "history.jsonl", "pictures/{}.webp"


class Head(Record, frozen=True, kw_only=True):
    """The table before its first step. The file has its "format" beside these."""

    name: Name
    real_dice: bool
    steps: Annotated[int, Meta(ge=0, le=limits.MAX_STEPS)]
    setting: Setting
    things: tuple[Thing, ...]
    clock: TurnState
    pending: Pending | None = None


class ArchivedEntry(Record, frozen=True, kw_only=True, omit_defaults=True):
    """An entry. The way back is left out, since it follows from the state before."""

    marks: Bookmarks
    things: tuple[Thing, ...] = ()
    removed: tuple[Id, ...] = ()
    change: Change = Change()
    """The rest of it. Its things stand in a list, as a scene's do, where a fault is named."""
    below: int | None = None
    turn: int | None = None
    summary: Summary = Summary()
    reverting: bool = False
    strikes: tuple[int, ...] = ()
    log: Log | None = None


_SHARED = ("marks", "below", "turn", "summary", "reverting", "strikes")
"""The fields that a step and an entry have in common."""


class Stored(NamedTuple):
    """A table as the store holds it."""

    start: State
    pages: Sequence[Page]
    pictures: Mapping[str, bytes]


def is_archive(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def picture_names(start: State, pages: Iterable[Page]) -> list[str]:
    """Of every map that the table has had, since an undo or the replay may show it."""
    changes = (_entry(page).forward for page in pages if b'"image":"' in page.entry)
    settings = (start.game.board.setting, *(change.setting for change in changes))
    maps = (setting.map for setting in settings if setting is not UNSET)
    names = dict.fromkeys(map.image or "" for map in maps if map)
    return [*filter(pictures.is_name, names)]


def pack(table: Stored, roster: Roster) -> bytes:
    board, clock, pending = table.start.game
    head = Head(
        name=roster.name,
        real_dice=roster.gm_real_dice,
        steps=len(table.pages),
        setting=board.setting,
        things=tuple(board.things.values()),
        clock=clock,
        pending=pending,
    )
    out = BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_HEAD, msgspec.json.encode({"format": FORMAT, **asdict(head)}))
        archive.writestr(_HISTORY, msgspec.json.Encoder().encode_lines(map(_step, table.pages)))
        for name, data in table.pictures.items():
            archive.writestr(_PICTURE.format(name), data, zipfile.ZIP_STORED)
    return out.getvalue()


def _entry(page: Page) -> Entry:
    return msgspec.json.decode(page.entry, type=Entry)


def _step(page: Page) -> ArchivedEntry:
    entry = _entry(page)
    log = msgspec.json.decode(page.log, type=Log) if page.log else None
    things = entry.forward.things
    return ArchivedEntry(
        **{name: getattr(entry, name) for name in _SHARED},
        things=tuple(filter(None, things.values())),
        removed=tuple(id for id, thing in things.items() if thing is None),
        change=replace(entry.forward, things={}),
        log=log,
    )


def unpack(data: bytes) -> Stored:
    """Checks all of it, and gives it new keys."""
    limits.check_members(data)
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            return _unpacked(archive)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Refusal("file", "The table's file is damaged or cut short.") from None


def _unpacked(archive: zipfile.ZipFile) -> Stored:
    limits.check_archive(archive)
    raw = _parse(_member(archive, _HEAD))
    earlier = Format1() if _format(raw.pop("format", None)) == 1 else None
    with validating("The table's start"):
        head = reading.read(earlier.head(raw) if earlier else raw, Head)
    board = Board(head.setting, {thing.id: thing for thing in head.things})
    roster = replace(Roster.new(head.name), gm_real_dice=head.real_dice)
    start = State(0, Game(board, head.clock, head.pending), roster)
    with validating("The table's start"):
        if len(board.things) < len(head.things):
            raise Refusal("scene", "Two things have the same id; ids must differ.")
        show(start)
    lines = _member(archive, _HISTORY).rstrip().split(b"\n", head.steps)
    if len(lines := [*filter(None, lines)]) != head.steps:
        raise Refusal("file", f"The history does not have the {head.steps} steps that it should.")
    pages = [*_pages(start, lines, earlier)]

    present = set(archive.namelist())
    names = [name for name in picture_names(start, pages) if _PICTURE.format(name) in present]
    limits.check_pictures([archive.getinfo(_PICTURE.format(name)).file_size for name in names])
    copies: dict[str, bytes] = {}
    for name in names:
        copies |= pictures.resize(_member(archive, _PICTURE.format(name)), name).copies
    return Stored(start, pages, copies)


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    if name not in archive.namelist():
        raise Refusal("file", f"The file is not a table from Wideturn: it has no {name}.")
    member = archive.getinfo(name)
    with archive.open(member) as file:
        return file.read(member.file_size)


def _parse(json: bytes) -> dict[str, Any]:
    """Without the tidying of typed files, which would alter the table's own texts."""
    try:
        return msgspec.json.decode(json, type=dict[str, Any])
    except msgspec.DecodeError as error:
        raise Refusal("file", f"The table's file is damaged: {error}.") from None


def _format(stated: object) -> int:
    if not isinstance(stated, int) or stated < 1:
        raise Refusal("file", f"The file is not a table from Wideturn: its {_HEAD} has no format.")
    if stated > FORMAT:
        reads = f"this Wideturn reads up to {FORMAT}. Upgrade Wideturn to open it"
        raise Refusal("file", f'The field "format" is {stated}, and {reads}.')
    return stated


def _pages(state: State, lines: Sequence[bytes], earlier: Format1 | None) -> Iterator[Page]:
    prints = [_fingerprint(state.game)]
    for revision, line in enumerate(lines, 1):
        with validating(f"Step {revision} of the history"):
            raw = _parse(line)
            step = reading.read(earlier.step(revision, raw) if earlier else raw, ArchivedEntry)
            game = _change(step, state.game).of(state.game)
            limits.check_history(len(lines), len(game.board.things))
            forward, back = changes_between(state.game, game)
            prints.append(_fingerprint(game))
            _check_marks(step, prints)
            shared = {name: getattr(step, name) for name in _SHARED}
            entry = Entry(**shared, forward=forward, back=back)
            before, state = state, state.after(entry, game)
            show_change(before, state, step.log or Log())
            page = Page(
                revision,
                secrets.token_urlsafe(),
                msgspec.json.encode(entry),
                msgspec.json.encode(step.log) if step.log else None,
                state.encode() if revision % SNAPSHOT_EVERY == 0 else None,
            )
        yield page


def _change(step: ArchivedEntry, game: Game) -> Change:
    change = step.change
    if change.things:
        raise Refusal("file", 'Field "change.things": a step lists its things in "things".')
    for place in change.ground.removed if change.ground else ():
        if not 0 <= place < len(game.board.setting.ground):
            raise Refusal("file", f'Field "removed": there is no patch of ground {place}.')
    things = {thing.id: thing for thing in step.things}
    return replace(change, things={**dict.fromkeys(step.removed), **things})


def _fingerprint(game: Game) -> int:
    return hash((frozenset(game.board.things.values()), game.board.setting, game.clock))


def _check_marks(step: ArchivedEntry, prints: list[int]) -> None:
    """An entry may be reverted only in the game that it left, and so leads to a checked one."""
    revision = len(prints) - 1
    pointers = [
        ("undo", step.marks.undo, revision),
        ("redo", step.marks.redo, revision),
        ("below", step.below, revision - 1),
    ]
    for field, target, standing in pointers:
        if target is not None and not (
            0 < target <= standing and prints[target] == prints[standing]
        ):
            raise Refusal("file", f'Field "{field}": step {target} cannot be taken back from here.')
    for field in ("played", "asked", "started"):
        if not 0 <= (target := getattr(step.marks, field)) <= revision:
            raise Refusal("file", f'Field "{field}": there is no step {target} yet.')
    for target in step.strikes:
        if not 0 < target < revision:
            raise Refusal("file", f'Field "strikes": step {target} is not an earlier one.')
