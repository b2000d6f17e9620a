"""Whatever is sent, by whoever: a clear answer, no fault, and no change that is not allowed."""

import json
import re
import struct
from contextlib import suppress
from typing import get_args, get_type_hints

import pytest
import requests
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from e2e.client import DROPPED, Client, Refused, open_socket
from e2e.server import Server
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.scene import Setting
from wideturn.rules.model.vehicle import Vehicle
from wideturn.table.commands.messages import Message
from wideturn.web import limits
from wideturn.web.protocol import ASKED

COMMANDS = {
    kind.__struct_config__.tag: kind.__struct_fields__
    for kind in get_args(get_type_hints(Message)["command"])
}
TURN = {"vehicle": "wagon", "action": "turn"}
SENSIBLE = {
    "key": "a-key-that-the-gm-made-up",
    **dict.fromkeys(("x", "y", "amount", "initiative", "driving"), 5),
    **dict.fromkeys(("id", "piece", "turn"), "wagon"),
    **dict.fromkeys(("success", "hidden", "left", "difficult", "real", "gm"), False),
    **dict.fromkeys(("keep_turn", "natural_20", "vital", "alone", "split", "ask", "on"), False),
    **{"again": False, "alone": False, "everyone": False, "wait": False, "spoiler": "goal"},
    **{"target": "baker", "vehicle": "wagon", "part": "hull", "modifier": 0, "total": None},
    "tactic": {"kind": "pursue", "target": "baker"},
    "attack": {"bonus": 5, "damage": "1d8+3", "range": 100},
    **{
        "declared": TURN,
        "value": None,
        "feats": [],
        "how": "delay",
    },
    **{"facing": "east", "figures": None, "fields": {}, "ids": ["baker"]},
    **{"block": {"x": 0, "y": 0}, "start": [0, 0], "end": [3, 0], "name": "Bo", "seat": "none"},
}
"""By field name."""
QUERIES = {
    **dict.fromkeys(("view", "invite", "here", "advice", "spoilers", "sheets"), {}),  # noqa: RUF024 (never changed)
    **dict.fromkeys(("hand", "preview"), TURN),
    "measure": {"id": "mara", "x": 1, "y": 1},
    "target": {"id": "mara", "target": "baker", "attack": 0, "modifier": 2},
    "aim": {"id": "wagon", "bank": 0, "target": "baker"},
    **dict.fromkeys(("ranges", "recap"), {"id": "mara"}),  # noqa: RUF024 (never changed)
    "cast": {"id": "mara", "power": 0, "point": [3, 3], "thing": "baker"},
    "spacing": {"x": 1, "y": 1, "width": 2, "height": 2, "id": "mara"},
    "ruler": {"start": {"x": 1, "y": 1, "id": "mara"}, "end": {"x": 5, "y": 1}},
    "stock": {"level": 7, "ability": 4},
    "figures": {"type": "object", "hp": 1},
    "whole": {"ids": ["mara"]},
    "statblock": {"text": "Remember the milk."},
    "plan": {"steps": [], "to": [13, 5], "side": "left", "at": 1},
    "seat_link": {"seat": "none"},
    "replay": {"revision": 1},
    "log": {"revision": 1},
    "point": {"x": 1, "y": 1},
    "camera": {"x": 1, "y": 1, "width": 9, "height": 9},
}
ACTS = {"walk", "stand_up", "attack", "take_reins", "seize", "break_hold", "cut_loose"}
ACTS |= {
    "charge",
    "coup_de_grace",
    "full_attack",
    "first_aid",
    "wake",
    "push_off",
    "raise_mount",
    "place_hazard",
    "dismount",
    "raise_team",
}
ACTS |= {"cast"}
TASKS = {"fire", "grapple", "cut_free", "ship_oars"}
PLAYING = ACTS | TASKS | {"drive", "answer", "end_turn", "wait", "step_in"}
OF_HER_PIECES = {"hand", "preview", "measure", "target", "ranges", "plan", "advice", "aim", "recap"}
ON_HER_CARD = {"harm", "give_temporary_hp", "give_effect", "end_effect", "set_condition"}
ON_HER_CARD |= {"keep_switch", "drop_switch", "say", "roll_dice", "correct_die"}
MAY_DO = {
    "screen": set(),
    "guest": {"sit", "withdraw_claim"},
    "player": PLAYING | ON_HER_CARD | {"take", "give_back", "choose_dice", "withdraw_claim"},
}
NEVER_ASK = {
    "screen": OF_HER_PIECES | {"point", "camera", "seat_link"},
    "guest": OF_HER_PIECES | {"point", "camera", "invite", "seat_link"},
    "player": {"camera", "invite"},
}

EXTREMES = [10**400, -(2**63), 2**31, 1e308, -1, 0, "x" * 5000, "\0", "\ud800", "<script>"]
DEEP = json.loads("[" * 300 + "]" * 300)
junk = st.recursive(
    st.sampled_from([*EXTREMES, DEEP, None, True, "wagon", "mara", float("nan")])
    | st.integers(-1000, 1000)
    | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)
FIELDS = sorted({name for kind in (Vehicle, Creature, Setting) for name in kind.__struct_fields__})


def spoilt(sound):
    """The same, with at most one value somewhere in it replaced."""
    if sound == {}:
        return st.dictionaries(st.sampled_from(FIELDS), junk, max_size=1) | junk
    if not isinstance(sound, dict):
        return junk
    changed = (spoilt(old).map(lambda new, at=at: sound | {at: new}) for at, old in sound.items())
    return st.one_of(st.just(sound), *changed)


def sensible(command):
    kinds = {"paint": "mud", "build": "door", "draw_wall": "door", "harm": "fire"}
    puller = "horse" if command == "add" else 0
    values = SENSIBLE | {"kind": kinds.get(command, "wagon"), "puller": puller}
    values |= {"id": "mara"} if command in ACTS else {}
    values |= {"layout": "road", "seed": 1, "replace": False, "lesson": "swerving"}
    values |= {"number": 100, "grant": False}
    values |= {"aboard": [{"type": "creature", "hp": 5}], "as_is": True}
    values |= {"attacks": [SENSIBLE["attack"]], "qualities": [], "pullers": []}
    values |= dict.fromkeys(("anyway", "flanking", "allowed", "singly"), False)
    values |= {"effect": {"name": "Rage"}, "instead_of": "", "condition": "shaken"}
    values |= {"text": "Hello", "dice": "2d6+1", "bonus": "", "shows": None}
    values |= {"figures": {"type": "creature", "hp": 5}} if command == "update" else {}
    values |= {"hazard": {"dc": 15, "damage": "2d6"}, "bank": 0}
    values |= {"power": {"shape": "burst", "size": 10, "range": 500, "damage": "1d4"}}
    values |= {"at": [3, 3], "toward": "east", "targets": [], "altitude": 0, "walk_to": [2, 2]}
    values |= {"defensively": True, "care": None, "weapon": "Sling"}
    values |= {"current": None, "rested": False, "die": 10}
    return {"type": command} | {field: values[field] for field in COMMANDS[command]}


messages = st.one_of(
    *(st.tuples(st.just("command"), spoilt(sensible(command))) for command in COMMANDS),
    *(st.tuples(st.just(event), spoilt(data) | junk) for event, data in QUERIES.items()),
)


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("bad-input")) as server:
        yield server


def everyone(server):
    gm = Client(own := server.new_table())
    links = gm.ask("invite")
    links = {"player": gm.seat("Ann", "wagon"), "guest": links["player"], "screen": links["screen"]}
    # Two more tabs of the GM's tell the revision, so that nobody sends too many messages.
    links |= dict.fromkeys(("before", "after"), own)
    return {"gm": gm} | {role: Client(link) for role, link in links.items()}


def send(people, role, event, data):
    one = people[role]
    revision = people["before"].ask("here")["revision"]
    message = one.message("undo") | {"revision": revision, "command": data}
    reply = one.ask(event, message if event == "command" else data)
    changed = people["after"].ask("here")["revision"] - revision
    assert changed == (reply["ok"] and event in ("command", "plan"))
    if not reply["ok"]:
        assert reply["code"] not in ("fault", "rate")
        assert 0 < len(reply["message"]) < 1000
        assert not re.search(r"[$`]|\b(id|int|str|null)\b", reply["plain"])
    elif role != "gm":
        assert data["type"] in MAY_DO[role] if event == "command" else event not in NEVER_ASK[role]
    return reply


@pytest.mark.parametrize("role", ["gm", *MAY_DO])
def test_every_command_and_event_from_every_role(server, role):
    assert QUERIES.keys() | {"command"} == ASKED.keys()
    people = everyone(server)
    for event, data in QUERIES.items():
        send(people, role, event, data)
    for command in COMMANDS:
        reply = send(people, role, "command", sensible(command))
        assert reply.get("code") != "malformed"
    assert people["gm"].agrees_with_server()
    assert people["player"].agrees_with_server()


@settings(max_examples=40, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(
    st.booleans(),
    st.lists(st.tuples(st.sampled_from(["gm", "gm", *MAY_DO]), messages), min_size=25, max_size=25),
)
def test_wrong_types_huge_numbers_and_deep_nesting(own_server, mid_move, sent):
    people = everyone(own_server)
    if mid_move:
        people["gm"].do("drive", declared=TURN)
    for role, (event, data) in sent:
        if not (event == "command" and data.get("gm") is True):  # It would shut this GM out.
            send(people, role, event, data)
    assert people["gm"].agrees_with_server()
    for one in people.values():
        one.socket.shutdown()
    assert own_server.errors == ""


@pytest.mark.parametrize(
    "text",
    [
        '["command",' + "[" * 50_000 + "]" * 50_000 + "]",
        '["command",1e999]',
        '["command",' + "9" * 50_000 + "]",
        '["command",{"id":',
        '["disconnect "]',
        "[]",
        "[{}]",
        "[7]",
    ],
    ids=lambda text: text[:20],
)
def test_what_cannot_be_read_is_refused_in_words(server, text):
    gm = Client(server.new_table())
    assert gm.answer_to(gm.post_text(text))["code"] == "malformed"
    assert gm.play()["revision"] == 1


def test_events_named_like_the_connections_own_do_not_get_past_it(server):
    gm, other = Client(server.new_table()), Client(server.new_table())
    for event in ("connect", "disconnect"):
        assert gm.ask(event, {"table": other.table, "key": other.key})["code"] == "malformed"
    other.play()
    assert gm.agrees_with_server()


def is_closed(socket):
    with suppress(ConnectionError):
        while socket.sock.recv(2**20):
            pass
    return True


@pytest.mark.parametrize(
    "text", ["4", "49", '451-["command",{"_placeholder":true}]', "42{", "", "x"]
)
def test_what_is_no_packet_ends_that_connection_alone(server, text):
    gm = Client(server.new_table())
    other = Client(gm.link)
    other.socket.send(text)
    gm.until(lambda: gm.all_of("gone"))
    assert is_closed(other.socket)
    gm.play()


@pytest.mark.parametrize(
    "auth", [None, 7, [], {"table": "\0", "key": "k"}, {"table": "0", "key": 1}]
)
def test_a_connection_needs_a_table_and_its_key(server, auth):
    socket = open_socket(server.url)
    socket.send("40" + json.dumps([auth])[1:-1].replace("7", '"7"'))
    assert socket.recv().startswith("44")


def test_a_key_opens_only_its_own_table(server):
    one, other = server.new_table(), server.new_table()
    with pytest.raises(Refused, match="link"):
        Client(one.partition("#")[0] + "#" + other.partition("#")[2])


def test_too_long_a_message_is_cut_off_before_it_has_arrived(server):
    socket = Client(server.new_table()).socket
    a_gigabyte_follows = struct.pack("!BBQI", 0x81, 0xFF, 2**30, 0)
    socket.sock.sendall(a_gigabyte_follows + b"4" * (limits.MAX_MESSAGE_BYTES + 1))
    assert socket.recv_frame().data[:2] == struct.pack("!H", 1009)
    too_long = requests.post(f"{server.url}/tables", {"sample": "x" * limits.MAX_MESSAGE_BYTES})
    assert too_long.status_code == 413


def test_a_flood_is_refused_and_then_cut_off(server):
    flood, other = Client(server.new_table()), Client(server.new_table())
    asked = [flood.post("here") for _ in range(3 * limits.MESSAGES.burst)]
    other.play()
    assert {flood.answer_to(number).get("code") for number in asked} == {None, "rate"}
    with suppress(*DROPPED):
        flood.socket.sock.sendall(b'\x81\x8a\0\0\0\042["here"]' * 20 * limits.PACKETS.burst)
    other.play()
    assert is_closed(flood.socket)


def test_someone_who_never_reads_is_dropped(server):
    gm = Client(server.new_table())
    for kind in range(9):
        gm.do(
            "build",
            block={"x": 100 * kind, "y": 99, "width": 20, "height": 40},
            kind="masonry_wall",
        )
    deaf = Client(gm.link)
    for _ in range(limits.MAX_UNANSWERED):
        deaf.post("view")
    gm.until(lambda: gm.all_of("gone"))
    assert is_closed(deaf.socket)
