"""Tables of format 1 go on where they were, from a database and from their files.

`fixtures/format-1-evenings.zip` was written by the last version of that format: three tables of
random commands, their exports, and how that version saw each revision.
"""

import json
import sqlite3
import zipfile
from contextlib import closing
from itertools import accumulate
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from tests.files.conftest import Site
from tests.files.test_archive import tampered
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.part_conditions import with_part_conditions
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.game import answer
from wideturn.rules.turn.initiative import turn_order
from wideturn.rules.turn.rounds import actors, is_rolling
from wideturn.storage.format_2 import figures
from wideturn.storage.format_2.logs import log_of
from wideturn.storage.format_2.things import sides, with_figures
from wideturn.storage.format_2.turns import clock_of
from wideturn.table.commands import messages
from wideturn.table.history import Entry
from wideturn.table.log.accounts import retold
from wideturn.table.state import State
from wideturn.table.table import load

EVENINGS = zipfile.Path(Path(__file__).parent / "fixtures/format-1-evenings.zip")
MOMENTS = json.loads((EVENINGS / "moments.json").read_bytes())
FIRST, *OTHERS = MOMENTS


def old_database(folder):
    (folder / "tables.db").write_bytes((EVENINGS / "tables.db").read_bytes())
    return closing(sqlite3.connect(folder / "tables.db", isolation_level=None))


def old_file(id):
    return (EVENINGS / f"{id}.wideturn").read_bytes()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("evenings")


@pytest.fixture(scope="module")
def site(folder):
    with old_database(folder), closing((site := Site(folder)).store):
        yield site


def states(store, id):
    entries = (msgspec.json.decode(page.entry, type=Entry) for page in store.pages(id, 1))
    return list(accumulate(entries, State.after, initial=load(store, id, 0)))


def check_history(store, id, moments):
    for state, then in zip(states(store, id), moments, strict=True):
        board, clock, _ = state.game
        assert (clock.round, clock.turn) == (then["round"], then["turn"])
        things = msgspec.to_builtins(state.board.things)
        assert {id: [t.get("x"), t.get("y"), t["hp"]] for id, t in things.items()} == then["things"]
        for turn in turn_order(board):
            due = actors(turn, clock) or is_rolling(turn, clock)
            # A driver who cannot act now gets her turn, which used to be skipped.
            if turn.key != clock.turn and all(one.can_act for one in turn.people):
                assert bool(due) == (turn.key in then["due"])
        asked, was = state.question and state.question.key, then["question"]
        if asked and asked.startswith("opportunity:"):
            asked = answer(state.game, state.question, "no").question.key
        # The check for the reins now names the vehicle too.
        assert asked == was or (asked.startswith(was) and was.startswith("check:"))
        if state.revision % 100 == 0:
            assert State.decode(store.snapshot(id, state.revision)) == state


def test_the_evenings_wait_at_every_kind_of_question():
    asked = {
        one["question"].split(":")[0] for all in MOMENTS.values() for one in all if one["question"]
    }
    assert asked == {
        *("check", "slide", "maneuver", "damage", "stop_damage", "save", "force"),
        *("path", "rest", "step_aside", "push", "push_damage", "balk"),
    }


@pytest.mark.parametrize("id", MOMENTS)
def test_each_revision_is_as_it_was(site, id):
    check_history(site.store, id, MOMENTS[id])


@pytest.mark.parametrize("id", MOMENTS)
def test_a_file_opens_as_it_was(site, id):
    table = site.open(old_file(id)).table
    check_history(site.store, table.id, MOMENTS[id])
    assert table.state.ledger.undone == load(site.store, id).ledger.undone


def test_a_table_undoes_to_its_start_and_back(tmp_path):
    with old_database(tmp_path), closing((site := Site(tmp_path)).store):
        _undo_and_redo(site, site.gm(OTHERS[-1]))


def _undo_and_redo(site, gm):
    end, count = gm.table.state, 0
    while gm.table.state.marks.undo:
        gm.do(messages.Undo())
        count += 1
    assert gm.table.state.game == load(site.store, gm.table.id, 0).game
    for _ in range(count):
        gm.do(messages.Redo())
    assert (gm.table.state.game, gm.table.state.ledger.undone) == (end.game, end.ledger.undone)


@pytest.mark.parametrize("id", MOMENTS)
def test_what_was_undone_is_what_the_undo_pile_no_longer_holds(site, id):
    pages = site.store.pages(id, 1)
    entries = {page.revision: msgspec.json.decode(page.entry, type=Entry) for page in pages}
    now, standing = load(site.store, id), set()
    top = now.marks.undo
    while top:
        standing |= set(entries[top].strikes or [top])
        top = entries[top].below
    steps = {at for at, one in entries.items() if one.marks.played == at and not one.reverting}
    assert now.ledger.undone == steps - standing != set()
    lines = retold(now, site.gm(id).table.read_logs(None, now.revision), gm=False)
    assert not any(line.revision in now.ledger.undone or "undoes" in line.text for line in lines)


def test_the_gms_lines_stay_whole_and_players_read_only_their_own_figures(site, folder):
    def leaves(account):
        lines = (one for line in account["lines"] for one in line.get("details", [line]))
        return [line for line in lines if line.get("rule") != "reins" or "sums" in line]

    query, met = "SELECT log FROM entries WHERE table_id = ? AND log IS NOT NULL", set()
    with closing(sqlite3.connect(folder / "tables-format-1.db")) as copy:
        for id in MOMENTS:
            history = states(site.store, id)
            olds = copy.execute(f"{query} ORDER BY revision", [id])
            for (old,), (at, new) in zip(olds, site.store.logs(id), strict=True):
                old, new = json.loads(old), json.loads(new)
                assert new["gm"]["lines"] == old["gm"]["lines"]
                things, roster = history[at].board.things, history[-1].roster
                drivers = {one.id: one.driver for one in history[at].board.every(Vehicle)}
                own = {id for id in things if roster.holder(id)}
                own |= {id for pair in drivers.items() if own & set(pair) for id in pair}
                for was, now in zip(leaves(old["public"]), leaves(new["public"]), strict=True):
                    for figure in ("Hardness", "'Roll'", "'DC'", " = ", "'Slide'"):
                        if figure in str(was):
                            met.add((figure, is_own := was["about"][0] in own))
                            assert (figure in str(now)) == is_own
                for cue in new["public"]["cues"]:
                    assert ("total" in cue) == (cue["cue"] == "dice" and cue["id"] in own)
    assert len(met) == 10


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "A fails Turn: 3 (typed) + 8 = 11 against DC 20.",
            "A fails Turn: the die shows 3 (typed).",
        ),
        ("Turn: 10 (take 10) − 1 = 9 against DC 5. Speed", "Turn: 10 (take 10). Speed"),
        ("fails: 2 + 9 = 11 against CMD 14.", "fails: the die shows 2, against CMD 14."),
        ("Orc: initiative 12 -1 = 11.", "Orc: initiative 11."),
    ],
)
def test_a_roll_of_the_gms_reads_as_a_new_one_would(old, new):
    detail = {"text": old, "about": ["orc"], "sums": [{"label": "Roll", "terms": []}]}
    skill = {"text": "Orc will drive with a skill of +8.", "rule": "reins", "about": ["orc"]}
    lines = [skill, {"text": f"{old} More.", "details": [detail]}]
    (line,) = log_of({"public": {"lines": lines}}, False, lambda _: False)["public"]["lines"]
    assert (line["text"], line["details"][0]["text"]) == (f"{new} More.", new)


def test_an_answer_tells_only_what_follows_it_however_the_old_rules_counted(site):
    waiting = next(s for s in states(site.store, FIRST) if s.question and s.game.pending.told)
    told = []
    for count in (0, waiting.game.pending.told, 99):
        game = waiting.game._replace(pending=replace(waiting.game.pending, told=count))
        gm = site.gm(site.lobby.adopt(State(0, game, waiting.roster.new("Counted"))).id)
        gm.do(messages.Answer({} if waiting.question.key.startswith("path") else None))
        told.append(gm.table.log_at(1).gm.lines)
    assert told[0] == told[1] == told[2] != ()


@pytest.mark.parametrize(
    ("damage", "opens"),
    [
        ("UPDATE entries SET entry = x'7b' WHERE revision = 150", True),
        ("UPDATE entries SET log = x'7b' WHERE revision = 5", True),
        ("UPDATE snapshots SET state = x'00' WHERE revision IN (0, 200)", True),
        ("UPDATE entries SET entry = x'5b5d' WHERE revision = 205", False),
    ],
)
def test_damage_stays_as_it_is_and_harms_nothing_else(site, tmp_path, caplog, damage, opens):
    with old_database(tmp_path) as database:
        database.execute(f"{damage} AND table_id = ?", [FIRST])
    with closing((damaged := Site(tmp_path)).store):
        assert f"of table {FIRST} is damaged, and stays as it is" in caplog.text
        assert [load(damaged.store, id) for id in OTHERS] == [load(site.store, id) for id in OTHERS]
        whole = load(site.store, FIRST)
        if opens:
            assert damaged.gm(FIRST).table.state.game == whole.game
        else:
            with pytest.raises(Refusal, match="is damaged"):
                damaged.gm(FIRST)
            damaged.lobby.delete_damaged(FIRST, whole.roster.gm_key)


@pytest.mark.parametrize(
    ("step", "change", "named"),
    [
        (0, lambda head: head["things"][0].update(speed=7), 'field "speed"'),
        (0, lambda head: head.pop("clock"), "The table's start"),
        (1, lambda step: step.update(removed=["wagon-1-driver"]), "Step 1 of the history"),
        (1, lambda step: step.update(company={}), "Step 1 of the history"),
        (1, lambda step: step.update(roster={}), 'no field "roster"'),
        (9, lambda step: step.update(below=9), 'Field "below"'),
    ],
)
def test_a_faulty_file_of_format_1_is_refused(site, step, change, named):
    assert named in site.refusal(tampered(old_file(FIRST), step, change))


def old_vehicle(kind, **fields):
    place = {"x": 0, "y": 0, "facing": "north", "width": 2, "length": 4}
    speeds = {"propulsion": ["air_current"], "acceleration": 30, "max_speed": 60}
    thing = {"type": "vehicle", "id": kind, "kind": kind, "hp": 7, "max_hp": 9, **place, **speeds}
    return thing | fields


def old_creature(kind, **fields):
    return {"type": "creature", "id": kind, "kind": kind, "x": 0, "y": 0, "hp": 3} | fields


@pytest.mark.parametrize("state", ["sound", "broken", "destroyed"])
@pytest.mark.parametrize("kind", figures.DEVICES)
def test_parts_are_whole_unless_they_were_switched(kind, state):
    names = ["propulsion", "device"] if kind in figures.POWERS else ["device"]
    conditions = [f"{name}_{state}" for name in names if state != "sound"]
    vehicle = msgspec.convert(with_figures(old_vehicle(kind, conditions=conditions), ""), Vehicle)
    assert {getattr(vehicle.parts, name).state for name in names} == {state}
    assert with_part_conditions(vehicle) == vehicle


def test_the_catalogues_creatures_gain_figures_and_keep_their_own():
    ogre = msgspec.convert(with_figures(old_creature("ogre", cmd=1, speed=5), "Foes"), Creature)
    assert (ogre.ac, ogre.reach, ogre.attacks[0].damage, ogre.side) == (17, 10, "2d8+7", "Foes")
    assert (ogre.hp, ogre.cmd, ogre.speed) == (3, 1, 5)
    assert msgspec.convert(with_figures(old_creature("imp"), ""), Creature).attacks == ()
    team = [{"kind": "pony", "hp": 2}, {"kind": "pony", "hp": 40}, {"kind": "yak", "hp": 9}]
    cart = msgspec.convert(with_figures(old_vehicle("cart", team=team), ""), Vehicle)
    assert [(one.hp, one.max_hp) for one in cart.team] == [(2, 13), (40, 40), (9, 9)]
    assert cart.team[0].speed == 40


@pytest.mark.parametrize(("racing", "party"), [(False, "Party"), (True, "")])
def test_sides_go_by_seat_and_kind_and_a_vehicle_shares_its_drivers(racing, party):
    things = [
        *map(old_creature, ("goblin", "orc", "troll", "knight", "mage", "wolf")),
        old_vehicle("cart", driver="goblin"),
        old_vehicle("sleigh", driver="knight"),
    ]
    found = sides({thing["id"]: thing for thing in things}, {"sleigh", "troll", "gone"}, racing)
    foes, held = ("goblin", "orc", "cart"), ("sleigh", "knight", "troll")
    assert found == dict.fromkeys(foes, "Foes") | dict.fromkeys(held, party)


def test_a_turn_under_way_keeps_its_feet_and_its_tries():
    people = {"mage": old_creature("mage", x=4, y=3, initiative=5)}
    old = {"turn": "mage", "initiative": 5, "moved": ["mage"], "grabs": ["mage"]}
    old["origins"] = [["mage", 0, 0]]
    clock, done = clock_of(old, people, {}, None)
    assert (clock["efforts"], done) == ([{"id": "mage", "feet": 25, "tries": 1}], set())
    trying = {"deed": {"type": "TakingReins", "creature": "mage"}}
    clock, _ = clock_of(old, people, {"options": {"diagonals": "5-5-5"}}, trying)
    assert clock["efforts"] == [{"id": "mage", "feet": 20, "tries": 0}]
