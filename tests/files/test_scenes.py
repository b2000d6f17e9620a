"""Scene files, in and out."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from tests.files.samples import DRIVER, picture, scene, street_map
from tests.table import monkey
from wideturn.cli import main
from wideturn.files import scenes
from wideturn.library.samples import SAMPLES
from wideturn.rules.driving.actions import Action, Declaration
from wideturn.rules.model import reading
from wideturn.rules.model.attack import read_damage
from wideturn.table.commands import messages

DOCS = Path(__file__).parents[2] / "docs"
TEXT = json.dumps(scene(), indent=2, ensure_ascii=False)


@pytest.mark.parametrize(
    "file",
    [
        pytest.param(TEXT.encode("utf-8-sig"), id="BOM"),
        pytest.param(TEXT.replace("\n", "\r\n").encode("utf-16"), id="PowerShell"),
        pytest.param(TEXT.encode("utf-16-be"), id="UTF-16 with no mark"),
        pytest.param(scene({"facing": "North", "speed": 25.0}), id="North and 25.0"),
        pytest.param(scene() | {"$schema": "scene.schema.json"}, id="$schema"),
        pytest.param({"scene": scene(), "order": {}}, id="with an order"),
    ],
)
def test_a_file_as_people_save_it_opens_like_a_clean_one(site, file):
    assert site.open(file).table.state.game == site.open(scene()).table.state.game


@pytest.mark.parametrize(
    ("file", "named"),
    [
        (scene({"hardnes": 5}), 'Vehicle "wagon": there is no field "hardnes"'),
        (scene(remarks=""), 'no field "remarks".'),
        (scene(creatures=[DRIVER, DRIVER]), 'the id "Zoë"'),
        (scene({"driver": "Bo"}), 'Vehicle "wagon", field "driver"'),
        (scene({"speed": 7}), 'Vehicle "wagon", field "speed"'),
        (scene({"name": "\ud800"}), '"name" is not valid Unicode in "wagon"'),
        (scene(format=2), '"format" is 2'),
        (scene(walls=[{"from": [0, 0], "to": [1]}]), 'Wall number 1, field "to"'),
        (scene(objects=[{"id": str(n), "x": n, "y": 0, "hp": 1} for n in range(1999)]), "2,000"),
        ([scene()], "not a scene"),
        ({}, "not a scene"),
        (b"[" + b"0," * 2_000_001, "2,000,000 values"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_scene_is_refused_and_the_table_stays_as_it_was(site, file, named):
    gm = site.open(scene())
    before = gm.table.state
    assert named in gm.drop(file).json["message"] == site.refusal(file)
    assert gm.table.state is before


def test_a_scene_replaces_the_board_even_mid_move_and_undo_brings_it_back(site):
    gm = site.open(scene())
    gm.do(messages.Drive(Declaration(vehicle="wagon", action=Action.TURN, verdict=True)))
    before = gm.table.state.game
    assert before.pending
    gm.drop(scene({"id": "cart", "initiative": 5}, creatures=[DRIVER | {"aboard": "cart"}]))
    assert (gm.table.state.game.clock.turn, gm.table.state.game.pending) == ("cart", None)
    gm.do(messages.Undo())
    assert gm.table.state.game == before


def test_an_exported_scene_names_no_picture_but_keeps_its_own_tables(site):
    gm = site.open(street_map())
    file, before = gm.export("scene").data, gm.board
    assert before.setting.map.image.encode() not in file
    assert site.open(file).board.setting.map.image is None
    gm.drop(file)
    assert gm.board == before


@pytest.mark.parametrize("made", [*SAMPLES, *range(10)])
def test_a_scene_is_the_same_after_writing_and_reading(made):
    original = SAMPLES[made]() if made in SAMPLES else monkey.crowd(Random(made))
    assert scenes.read(reading.parse(scenes.text(original).encode())) == original


def test_a_scene_keeps_its_attacks_parts_and_sides_through_a_table(site):
    sword = {"name": "Sword", "bonus": "5", "damage": " 1D8 + 3 ", "energy": "Fire"}
    parts = {"propulsion": {"kind": "Engine", "max_hp": 40, "hp": 9}, "device": {"max_hp": 10}}
    driver = DRIVER | {"attacks": [sword], "side": "Red", "ac": 17}
    gm = site.open(scene({"parts": parts}, creatures=[driver]))
    wagon, attack = gm.board.things["wagon"], gm.board.things["Zoë"].attacks[0]
    assert (read_damage(attack.damage), attack.bonus, attack.energy) == ((1, 8, 3), 5, "fire")
    assert (wagon.side, wagon.conditions) == ("Red", ("propulsion_broken",))
    assert site.open(gm.export("scene").data).board == gm.board


def test_the_manuals_example_gives_what_it_says():
    manual = (DOCS / "files.md").read_text(encoding="utf-8")
    scene, order, *_ = re.findall(r"```json\n(.*?)```", manual, re.DOTALL)
    job = f'{{"scene": {scene}, "order": {order}}}'
    result = json.loads(CliRunner().invoke(main, ["resolve", "-"], input=job).stdout)
    assert f"`{json.dumps(result['check'])}`" in manual
    assert result["scene"]["vehicles"][0]["facing"] == "west"


def test_the_published_schema_is_current(site):
    published = (DOCS / "scene.schema.json").read_text(encoding="utf-8")
    printed = CliRunner().invoke(main, ["schema"]).stdout
    assert printed == published, "Run: make types"
    assert site.client.get("/api/scene.schema.json").text == published


def test_the_schema_asks_for_no_more_than_a_typed_scene_has():
    kinds = json.loads(scenes.schema())["$defs"]
    required = [kinds[kind]["required"] for kind in ("Creature", "Wall")]
    assert required == [["hp", "id", "x", "y"], ["from", "to"]]


def test_a_new_scene_gives_no_player_the_gms_piece_of_the_same_id(site):
    gm = site.open(scene())
    table = gm.table
    sit = messages.Message("a-first-seat", table.state.revision, messages.Sit("Ana", "wagon"))
    table.submit(table.state.roster.player_key, sit)
    gm.drop(scene(creatures=[DRIVER | {"npc": True}]))
    assert table.state.roster.seats[0].pieces == ()


def test_a_goal_that_names_nothing_is_mended_and_she_is_told(site):
    file = scene(objective={"kind": "stop", "pieces": ["wagon", "nobody"]})
    gm, notes = site.open(scene()), ["The goal no longer names a piece that is not there."]
    assert site.post(file).json["notes"] == gm.drop(file).json["notes"] == notes
    assert gm.board.setting.objective.pieces == ("wagon",)


def test_a_new_picture_is_not_hidden_under_old_ground(site):
    gm = site.open(scene(ground=[{"x": 0, "y": 0, "width": 9, "height": 9, "kind": "road"}]))
    (note,) = gm.drop(picture()).json["notes"]
    assert ("painted ground" in note, gm.board.setting.ground) == (True, ())
