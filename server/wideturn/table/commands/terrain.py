"""The GM's hand on the ground, the walls and the table's options."""

import math
from itertools import compress, count
from operator import attrgetter
from typing import Any

import msgspec
from msgspec.structs import replace

from wideturn.library.building import SECTION, material_of, sections_of, thin_wall, wall_sections
from wideturn.rules.engine import sea_book
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.fields import MAX_THINGS, Refusal
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.obstacle import Wall
from wideturn.rules.model.reading import read
from wideturn.rules.model.scene import (
    FLOWING,
    MAX_PATCHES,
    ONLY_WATER_FLOWS,
    Patch,
    Setting,
    Terrain,
)
from wideturn.rules.model.space import is_target
from wideturn.rules.model.variant import Rules
from wideturn.rules.turn.after_the_fight import note_the_peace
from wideturn.rules.turn.game import UNDER_WAY
from wideturn.table.commands import messages
from wideturn.table.commands.adding import new_id
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.refitting import follow_the_rules

_SUMMARIES = {
    messages.Paint: "painting the ground",
    messages.Build: "building",
    messages.DrawWall: "drawing a wall",
    messages.Restyle: "a change to a wall",
    messages.Configure: "a change to the rules or the scene",
}
_RULES = {
    Rules.NAVAL: "Ships now sail by the naval rules, on squares of 30 ft.",
    Rules.VEHICLES: "Ships now go by the vehicle rules.",
}
_ANNOUNCED = {
    "in_combat": ("Combat ends.", "Combat begins."),
    "wide_turns": ("Wide turns are off.", "Wide turns are on."),
}


def change_terrain(draft: Draft, command: messages.Landscaping, play: Play) -> None:
    board = play.board
    draft.sum_up(_SUMMARIES[type(command)])
    match command:
        case messages.Paint():
            _paint(board, command)
        case messages.Build():
            _build(board, command)
        case messages.DrawWall():
            if not 0 < math.dist(command.start, command.end) <= SECTION * MAX_THINGS:
                raise Refusal("limit", "That wall has no length, or is far too long.")
            for start, end in wall_sections(command.start, command.end):
                board.put(thin_wall(new_id("wall"), command.kind, start, end))
        case messages.Restyle():
            old = board.get(Wall, command.id)
            new = thin_wall(old.id, command.kind, old.start, old.end)
            board.put(replace(new, hidden=old.hidden, note=old.note))
        case messages.Configure():
            rules, fighting = board.options.rules, board.options.in_combat
            _configure(draft, board, command.fields)
            if board.options.rules is not rules:
                follow_the_rules(play, draft.roster)
            if fighting and not board.options.in_combat:
                note_the_peace(play)


def _build(board: Board, command: messages.Build) -> None:
    """Around what is there of the same kind, so that a second stroke adds no second layer."""
    for section in sections_of(material_of(command.kind), command.block.rect):
        rects = [section.rect]
        for old in board.near(section.rect):
            if old.kind == section.kind and old.hidden == command.hidden and is_target(old):
                rects = [rest for rect in rects for rest in _without(rect, old.rect)]
        for rect in rects:
            id = new_id(section.kind)
            board.put(replace(section, **rect._asdict(), id=id, hidden=command.hidden))


def _paint(board: Board, command: messages.Paint) -> None:
    """What is painted over is cut away, so that it stops counting as difficult."""
    if command.current and command.kind not in FLOWING:
        raise Refusal("current", f"{ONLY_WATER_FLOWS}.")
    block, ground = command.block.rect, list(board.setting.ground)
    rects = [*map(attrgetter("rect"), ground)]
    # Most strokes are on bare ground, which one pass shows at a third of the cost.
    under = [*compress(count(), map(block.overlaps, rects))] if block.overlaps_any(rects) else []
    for n in reversed(under):
        remains = _without(ground[n].rect, block)
        ground[n : n + 1] = [replace(ground[n], **rest._asdict()) for rest in remains]
    if kind := command.kind:
        difficult = kind is Terrain.MUD if command.difficult is None else command.difficult
        ground.append(
            Patch(**block._asdict(), kind=kind, difficult=difficult, current=command.current)
        )
    if len(ground) > MAX_PATCHES:
        raise Refusal("limit", f"A scene holds at most {MAX_PATCHES:,} patches of ground.")
    board.setting = replace(board.setting, ground=tuple(ground))


def _without(rect: Rect, hole: Rect) -> list[Rect]:
    if not rect.overlaps(hole):
        return [rect]
    x, y, width, height = rect
    top, bottom = max(y, hole.y), min(y + height, hole.y + hole.height)
    east = hole.x + hole.width
    parts = (
        Rect(x, y, width, top - y),
        Rect(x, bottom, width, y + height - bottom),
        Rect(x, top, hole.x - x, bottom - top),
        Rect(east, top, x + width - east, bottom - top),
    )
    return [part for part in parts if part.width > 0 and part.height > 0]


def _configure(draft: Draft, board: Board, fields: dict[str, Any]) -> None:
    before = board.setting
    merged = msgspec.to_builtins(before)
    if isinstance(options := fields.get("options"), dict):
        fields = {**fields, "options": merged["options"] | options}
    after = board.setting = read(merged | fields, Setting)
    for id in getattr(after.objective, "pieces", ()) if "objective" in fields else ():
        board.thing(id)
    if after.options.rules is not before.options.rules:
        if draft.game.pending:
            raise Refusal("under_way", UNDER_WAY)
        draft.say(_RULES[after.options.rules], sea_book.RULES)
    if (wind := after.options.wind) != before.options.wind:
        rule = sea_book.WIND if after.options.rules is Rules.NAVAL else Rule.WIND
        draft.say(f"The wind blows toward the {wind}." if wind else "The wind drops.", rule)
    for option, texts in _ANNOUNCED.items():
        if (now := getattr(after.options, option)) != getattr(before.options, option):
            draft.say(texts[now], Rule.WIDE_TURN if option == "wide_turns" else Rule.CHECK)
