"""A whole table as one file."""

import json
import tracemalloc
import zipfile
from contextlib import suppress
from io import BytesIO
from random import Random

import pytest
from msgspec.structs import replace

from tests.files.samples import picture, scene, street_map
from tests.table import monkey
from tests.table.evening import Evening
from wideturn.files import limits
from wideturn.rules.driving.actions import Action, Declaration
from wideturn.rules.model.course import Course
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import Step
from wideturn.table.commands import messages
from wideturn.table.table import load
from wideturn.web.files import NOTE


def members(file):
    with zipfile.ZipFile(BytesIO(file)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    out = BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def moments(table):
    states = (load(table.store, table.id, n) for n in range(table.state.revision + 1))
    return [
        (state.game, state.marks, state.ledger.undone, table.log_at(state.revision))
        for state in states
    ]


@pytest.mark.parametrize(("seed", "length"), [*enumerate([0, 10, 10, 60, 60, 60, 220, 220])])
def test_export_then_import_gives_an_equal_table_and_no_secret(site, elsewhere, seed, length):
    random = Random(seed)
    night = Evening(site.store, monkey.crowd(random), lambda dice: random.choice(dice.totals))
    night.join("Ana", "wagon-1", real_dice=True)
    site.gm(night.table.id).drop(street_map())
    night.table.catch_up()
    secrets = {*night.state.roster.viewers, night.state.roster.code, night.table.id}
    night.gm.do("renew_links")
    night.gm.key = night.gm.do("renew_links", gm=True)["key"]
    for _ in range(length):
        with suppress(Refusal):
            night.gm.send(random.choice([monkey.sensible, monkey.whim])(random, night.state))
    secrets |= {*night.state.roster.viewers, night.state.roster.code}

    gm = site.gm(night.table.id)
    file = gm.export("table").data
    copy = elsewhere.open(file)
    assert moments(copy.table) == moments(gm.table)
    assert members(copy.export("table").data).keys() == members(file).keys()
    roster, old = copy.table.state.roster, night.state.roster
    assert (roster.name, roster.gm_real_dice) == (old.name, old.gm_real_dice)
    exported = b"".join([*members(file).values(), gm.export("scene").data, gm.export("log").data])
    assert [secret for secret in secrets if secret.encode() in exported] == []
    assert not secrets & {*roster.viewers, roster.code}
    for travel in [messages.Redo(), messages.Rewind(), *[messages.Undo()] * 5]:
        for each in (gm, copy):
            with suppress(Refusal):
                each.do(travel)
        assert copy.table.state.game == gm.table.state.game


@pytest.fixture(scope="module")
def export(site):
    gm = site.open(scene({"initiative": 5}))
    gm.do(messages.Harm("wagon", 5))
    gm.drop(street_map())
    gm.do(messages.Undo())
    return gm.export("table").data


def repaint(removed, count):
    return {"ground": {"removed": removed, "added": [[0, {"x": 0, "y": 0, "kind": "mud"}]] * count}}


def tampered(file, step, change):
    """Step 0 is the table's start."""
    files = members(file)
    steps = [
        json.loads(line) for line in [files["table.json"], *files["history.jsonl"].splitlines()]
    ]
    change(steps[step])
    head, *history = map(json.dumps, steps)
    return zipped(files | {"table.json": head, "history.jsonl": "\n".join(history)})


@pytest.mark.parametrize(
    ("step", "change", "named"),
    [
        (0, lambda head: head.update(format=4), '"format" is 4, and this Wideturn reads up to 3'),
        (0, lambda head: head.pop("format"), "has no format"),
        (0, lambda head: head.update(steps=4), "the 4 steps"),
        (0, lambda head: head.update(steps=50_001), "at most 50000"),
        (0, lambda head: head["things"].pop(), 'start: Vehicle "wagon", field "driver"'),
        (0, lambda head: head["things"].append(head["things"][0]), "same id"),
        (
            1,
            lambda step: step["things"][0].update(speed=7),
            'Thing "wagon", field "speed"',
        ),
        (0, lambda head: head["things"][1].update(size="big"), "not one of fine, diminutive"),
        (
            1,
            lambda step: step.update(removed=["Zoë"]),
            'Step 1 of the history: Vehicle "wagon"',
        ),
        (1, lambda step: step.update(change={"things": {"Zoë": None}}), '"change.things"'),
        (1, lambda step: step.update(change=repaint([0], 0)), "no patch of ground"),
        (1, lambda step: step.update(change=repaint([], 2001)), "2,000 patches"),
        (1, lambda step: step.update(below=1), 'Field "below"'),
        (1, lambda step: step.update(roster={}), 'no field "roster"'),
        (1, lambda step: step["log"]["public"]["cues"][0].pop("id"), 'the field "id"'),
        (2, lambda step: step["marks"].update(undo=1), 'Step 2 of the history: Field "undo"'),
        (3, lambda step: step["marks"].update(redo=9), 'Field "redo"'),
        (3, lambda step: step["marks"].update(played=9), 'Field "played"'),
        (3, lambda step: step["marks"].update(asked=9), 'Field "asked"'),
        (3, lambda step: step["marks"].update(started=9), 'Field "started"'),
        (3, lambda step: step.update(strikes=[3]), 'Field "strikes"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_anywhere_in_the_history_is_refused(site, export, step, change, named):
    assert named in site.refusal(tampered(export, step, change))


def test_a_path_that_is_being_drawn_comes_along_and_is_no_step_to_undo(
    site, elsewhere, monkeypatch
):
    gm = site.open(scene())
    gm.do(messages.Drive(Declaration(vehicle="wagon", action=Action.TURN, verdict=True)))
    sketch = Course(steps=(Step.STRAIGHT,))

    def draw(draft):
        draft.replace_game(draft.game._replace(pending=replace(draft.game.pending, sketch=sketch)))

    gm.table.change(gm.table.state.roster.gm_key, draw)
    copy = elsewhere.open(gm.export("table").data)
    assert moments(copy.table) == moments(gm.table)
    copy.do(messages.Undo())
    assert copy.table.state.game.pending is None
    copy.do(messages.Redo())
    assert copy.table.state.game.pending.sketch == sketch
    assert site.open(copy.export("table").data).table.state.game == gm.table.state.game

    monkeypatch.setattr(limits, "MAX_STEPS", 1)
    bare = elsewhere.open(gm.export("table").data).table.state
    assert (bare.revision, bare.game) == (0, gm.table.state.game)


def test_a_damaged_file_is_refused(site, export):
    assert "cut short" in site.refusal(export[:-30])
    assert "no table.json" in site.refusal(zipped({"notes.txt": ""}))
    assert "damaged" in site.refusal(zipped(members(export) | {"table.json": "{"}))


def test_a_file_that_would_take_too_much_is_refused(site, export, monkeypatch):
    monkeypatch.setattr(limits, "MAX_THING_STEPS", 10)
    assert "too long for a board" in site.refusal(export)
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", limits.MB)
    assert "unpacks to more" in site.refusal(zipped(members(export) | {"filler": bytes(limits.MB)}))


def test_its_pictures_are_decoded_again(site, export):
    files = members(export)
    [path] = [name for name in files if name.endswith(".webp")]
    assert "not a PNG" in site.refusal(zipped(files | {path: b"<script>"}))
    gm = site.open(zipped(files | {path: picture(format="WEBP") + b"<script>"}))
    gm.do(messages.Redo())
    reply = site.client.get(f"{gm.path}/pictures/{gm.board.setting.map.image}-small")
    assert (reply.status_code, b"<script>" in reply.data) == (200, False)


def test_a_table_dropped_on_another_opens_beside_it(site, export):
    gm = site.open(scene())
    assert (gm.drop(export).status_code, gm.table.state.revision) == (201, 0)


def test_a_whole_history_is_exported_with_no_note(site):
    assert NOTE not in site.open(scene()).export("table").headers


@pytest.mark.parametrize(
    ("limit", "most"),
    [
        ("MAX_STEPS", 2),
        ("MAX_THING_STEPS", 100),
        ("MAX_UNPACKED_BYTES", 20_000),
        ("MAX_FILE_BYTES", 20_000),
    ],
)
def test_a_history_that_would_not_open_is_left_out(site, monkeypatch, limit, most):
    gm = site.open(picture())
    gm.drop(scene(walls=[{"from": [x, 20], "to": [x, 21]} for x in range(200)]))
    gm.do(messages.Undo())  # So the board is small at both ends of its history.
    gm.do(messages.DrawWall((0, 0), (1, 0), "door"))
    monkeypatch.setattr(limits, limit, most)
    reply = gm.export("table")
    assert "history is too long for one file, so it was left out" in reply.headers[NOTE]
    copy = site.open(reply.data)
    assert (copy.table.state.revision, copy.table.state.game) == (0, gm.table.state.game)
    assert site.client.get(f"{copy.path}/pictures/{copy.board.setting.map.image}").data


@pytest.mark.parametrize("name", ["table.json", "history.jsonl"])
@pytest.mark.parametrize("nest", [b"[" * 100 + b"]" * 100, b'{"":' * 99 + b"0" + b"}" * 99])
def test_nested_values_are_refused_before_they_are_unpacked(site, export, name, nest):
    files = members(export)
    file = zipped(files | {name: files[name] + b"[" + b",".join([nest] * 100_000) + b"]"})
    tracemalloc.start()
    try:
        assert "more than 2,000,000 values" in site.refusal(file)
        assert tracemalloc.get_traced_memory()[1] < 10 * limits.MB
    finally:
        tracemalloc.stop()


def test_a_zip_of_very_many_files_is_refused(site):
    assert "more than 1,000 files" in site.refusal(zipped(dict.fromkeys(map(str, range(1001)), "")))
