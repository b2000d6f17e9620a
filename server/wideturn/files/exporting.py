"""What can be taken away from a table."""

import msgspec
from msgspec.structs import replace

from wideturn.files import archive, markdown, scenes
from wideturn.files.archive import Stored
from wideturn.files.limits import MAX_STEPS, MAX_THING_STEPS, MAX_UNPACKED_BYTES, check_size
from wideturn.rules.model.fields import Refusal
from wideturn.table.log.lines import Log
from wideturn.table.seats import Viewer
from wideturn.table.table import Table, load
from wideturn.table.views import view as views


def scene(table: Table) -> str:
    """The board as it stood before any move that is under way."""
    state = table.state
    scene = state.game.board.scene(state.roster.name)
    return scenes.text(replace(scene, map=replace(scene.map, image=None) if scene.map else None))


def log(table: Table, viewer: Viewer) -> str:
    logs = (msgspec.json.decode(data, type=Log) for data in table.store.logs(table.id))
    return markdown.log(table.state.roster.name, views.whole(table.state, logs, viewer)["lines"])


def stored(table: Table) -> Stored:
    start, pages = load(table.store, table.id, 0), table.store.pages(table.id, 1)
    names = archive.picture_names(start, pages)
    pictures = {name: data for name in names if (data := table.store.picture(table.id, name))}
    return Stored(start, pages, pictures)


def whole_table(table: Table) -> bytes:
    """Refuses to make a file that would not open again."""
    found, state = stored(table), table.state
    things = max(len(found.start.game.board.things), len(state.game.board.things))
    size = sum(page.size for page in found.pages) + sum(map(len, found.pictures.values()))
    steps = len(found.pages)
    if steps > MAX_STEPS or steps * things > MAX_THING_STEPS or size > MAX_UNPACKED_BYTES:
        raise Refusal("limit", "Its history is too long for one file. Export the scene instead.")
    data = archive.pack(found, state.roster)
    check_size(len(data))
    return data
