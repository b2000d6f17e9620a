"""What the party can move on to: a sample, another table, or a file that has been read."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from wideturn.files import importing, pictures
from wideturn.files.opening import Contents, MapFile
from wideturn.files.scenes import without_picture
from wideturn.library import samples
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.scene import Actor, Options, Scene, Terrain
from wideturn.rules.turn.game import Game
from wideturn.rules.turn.mending import mends_of
from wideturn.rules.turn.rounds import is_fresh
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.party import Company, next_scene
from wideturn.table.history import Entry
from wideturn.table.table import Table


class ComingScene(NamedTuple):
    scene: Scene
    pictures: Mapping[str, bytes]
    notes: tuple[str, ...] = ()
    guessed: bool = False
    ready: bool = True
    """It was made to be played as it is. What a game has left behind was not."""

    def move_to(self, table: Table, company: Company, draft: Draft) -> None:
        draft.require_gm()
        importing.add_pictures(table, draft, self.pictures)
        # However combat was ended, here or where the scene comes from, that was for one scene.
        scene = replace(self.scene, options=replace(self.scene.options, in_combat=True))
        next_scene(draft, scene, company, self.ready)
        draft.reply.notes, draft.reply.guessed = self.notes, self.guessed


def of_sample(name: str, options: Options) -> ComingScene:
    """A blank one has no rules of its own, and so keeps the table's `options`."""
    if name not in samples.SAMPLES:
        raise Refusal("sample", f"The samples are {', '.join(samples.SAMPLES)}.")
    scene = samples.SAMPLES[name]()
    return ComingScene(replace(scene, options=options) if name == "blank" else scene, {})


def of_table(table: Table) -> ComingScene:
    game = table.state.game
    return _of_game(game, importing.pictures_of(table, game.board.setting.map))


def _of_game(game: Game, pictures: Mapping[str, bytes]) -> ComingScene:
    """One that has been played comes to be prepared, and its initiatives are rolled anew."""
    if game.clock.preparing or is_fresh(game.clock):
        return ComingScene(game.board.scene(), pictures, ready=not game.clock.preparing)
    board = game.board.copy()
    for one in game.board.things.values():
        if isinstance(one, Actor) and one.initiative:
            board.put(replace(one, initiative=0, roll_off=0))
    return ComingScene(board.scene(), pictures, ready=False)


def of_file(found: Contents, options: Options) -> ComingScene:
    if isinstance(found, Scene):
        return ComingScene(without_picture(found), {}, mends_of(found))
    if isinstance(found, MapFile):
        scene = Scene(options=options, terrain=Terrain.PAPER, map=found.map, walls=found.walls)
        return ComingScene(scene, found.copies, found.notes, found.guessed)
    game = found.start.game
    for page in found.pages:
        game = msgspec.json.decode(page.entry, type=Entry).forward.of(game)
    scene = game.board.scene()
    names = pictures.copy_names(scene.map.image) if scene.map and scene.map.image else ()
    return _of_game(game, {name: found.pictures[name] for name in names if name in found.pictures})
