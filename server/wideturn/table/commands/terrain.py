"""The GM's hand on the ground, the walls and the table's options."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import msgspec
from msgspec.structs import replace

from wideturn.library import catalogue
from wideturn.rules.engine.book import Rule
from wideturn.rules.model.fields import MAX_THINGS, Refusal
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.obstacle import Object, Point, Wall
from wideturn.rules.model.reading import read
from wideturn.rules.model.scene import MAX_PATCHES, Patch, Setting
from wideturn.table.commands import messages
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.editing import new_id

SECTION = 2
"""The squares in a length of wall that has its own hit points."""

_ANNOUNCED = {
    "in_combat": ("Combat ends.", "Combat begins."),
    "wide_turns": ("Wide turns are off.", "Wide turns are on."),
}


def change_terrain(draft: Draft, command: messages.Landscaping) -> None:
    board = draft.board
    match command:
        case messages.Paint():
            _paint(draft, command)
        case messages.Build():
            for section in sections_of(_material(command.kind), command.block.rect):
                board.put(replace(section, id=new_id(section.kind), hidden=command.hidden))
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
            _configure(draft, command.fields)


def _material(kind: str) -> Object:
    if kind not in catalogue.OBJECTS:
        raise Refusal("catalogue", f'The catalogue has no object called "{kind}".')
    return catalogue.OBJECTS[kind]


def sections_of(material: Object, block: Rect) -> Iterator[Object]:
    """Walls come in sections that break one by one; anything else fills the block whole."""
    step = SECTION if material.kind in catalogue.WALL_KINDS else max(block.width, block.height)
    if block.width * block.height > step * step * MAX_THINGS:
        raise Refusal("limit", f"A scene holds at most {MAX_THINGS:,} things.")
    for y in range(block.y, block.y + block.height, step):
        for x in range(block.x, block.x + block.width, step):
            width = min(step, block.x + block.width - x)
            height = min(step, block.y + block.height - y)
            yield replace(material, x=x, y=y, width=width, height=height)


def wall_sections(start: Point, end: Point) -> Iterator[tuple[Point, Point]]:
    """Equal parts, none longer than a section."""
    count = max(math.ceil(math.dist(start, end) / SECTION - 1e-9), 1)
    (x1, y1), (x2, y2) = start, end
    return pairwise(
        (round(x1 + (x2 - x1) * n / count, 4), round(y1 + (y2 - y1) * n / count, 4))
        for n in range(count + 1)
    )


def thin_wall(id: str, kind: str, start: Point, end: Point) -> Wall:
    material = _material(kind)
    return Wall(
        id=id,
        kind=kind,
        start=start,
        end=end,
        hp=material.hp,
        hardness=material.hardness,
        door=kind == "door",
    )


def _paint(draft: Draft, command: messages.Paint) -> None:
    """What is painted over is cut away, so that it stops counting as difficult."""
    block = command.block.rect
    ground = [
        replace(patch, **rest._asdict())
        for patch in draft.board.setting.ground
        for rest in _without(patch.rect, block)
    ]
    if command.kind:
        ground.append(Patch(**block._asdict(), kind=command.kind, difficult=command.difficult))
    if len(ground) > MAX_PATCHES:
        raise Refusal("limit", f"A scene holds at most {MAX_PATCHES:,} patches of ground.")
    draft.board.setting = replace(draft.board.setting, ground=tuple(ground))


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


def _configure(draft: Draft, fields: dict[str, Any]) -> None:
    before = draft.board.setting
    merged = msgspec.to_builtins(before)
    if isinstance(options := fields.get("options"), dict):
        fields = {**fields, "options": merged["options"] | options}
    after = draft.board.setting = read(merged | fields, Setting)
    for option, texts in _ANNOUNCED.items():
        if (now := getattr(after.options, option)) != getattr(before.options, option):
            draft.say(texts[now], Rule.WIDE_TURN if option == "wide_turns" else Rule.CHECK)
