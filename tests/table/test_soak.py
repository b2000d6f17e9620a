"""A GM, two players and a screen send random commands, and the table stays sound throughout."""

import re
from contextlib import suppress
from random import Random

import msgspec
import pytest

from tests.table import monkey
from tests.table.evening import Evening, unfolded
from wideturn.rules.driving.actions import Action, Declaration
from wideturn.rules.engine.book import BOOK
from wideturn.rules.model.board import Board
from wideturn.rules.model.fields import Refusal
from wideturn.table.table import load
from wideturn.table.views import queries
from wideturn.table.views.sketch import Sketch

COMMANDS = 250
PLAIN = re.compile(r"Round \d+$|(joins|leaves) the table|plays |moves.* \d+ ft\.$|into view")
"""Lines that are about no rule."""


def patched(view, patch):
    things = {id: thing for id, thing in (view["things"] | patch["things"]).items() if thing}
    return view | patch | {"things": things, "lines": None, "cues": None}


def check_discreet(state, *payloads):
    text = msgspec.json.encode(payloads).decode()
    assert "secret" not in text.lower()
    for id, thing in state.board.things.items():
        assert not (state.board.hides(thing) and f'"{id}"' in text)


def check_figures(state, view):
    for id, seen in view["things"].items():
        if not state.roster.owner(state.board, state.board.things[id]):
            assert not {"hp", "max_hp", "cmd", "defences", "team"} & seen.keys()


def check_lines(lines):
    for line in [*lines, *unfolded(lines)]:
        assert line.get("rule") in BOOK or PLAIN.search(line["text"])
        assert not re.search(r"None|  | \.|\.\.", line["text"])
    for line in unfolded(lines):
        assert line.get("sums") or " = " not in line["text"]
        for each in line.get("sums", ()):
            assert max(sum(value for _, value in each["terms"]), 0) == max(each["total"], 0)


def check_queries(random, night, player):
    state, spot = night.state, (random.randrange(monkey.SIDE), random.randrange(monkey.SIDE))
    id = random.choice([*(state.turn.pieces if state.turn else ()), "secret-wagon"])
    declared = Declaration(vehicle=id, action=random.choice(list(Action)))
    for ask in (
        lambda: queries.hand(state, player.viewer, declared),
        lambda: queries.preview(state, player.viewer, declared),
        lambda: queries.measure(state, player.viewer, queries.Destination(id, *spot)),
        lambda: queries.plans(state, night.gm.viewer, Sketch(to=spot))[False],
    ):
        try:
            check_discreet(state, ask())
        except Refusal as refusal:
            check_discreet(state, refusal.message)


@pytest.mark.parametrize("seed", range(10))
def test_random_commands(store, seed):
    random = Random(seed)
    night = Evening(store, monkey.crowd(random), lambda dice: random.choice(dice.totals))
    start, gm = night.state.game, night.gm
    players = [night.join("Ana", "wagon-1", real_dice=True), night.join("Ben", "wagon-2")]
    gm.do("assign", piece="beast-1", seat=players[1].viewer.seat.id)
    views = {person: person.view for person in (gm, night.screen)}
    for _ in range(COMMANDS):
        before = night.state
        asked = [
            p for p in players if p.viewer.seat.id in (views[gm]["prompt"] or {}).get("seats", ())
        ]
        sender = random.choice([*asked * 4, *[gm] * 6, *players, night.guest, night.screen])
        if random.random() < 0.1 and before.turn:
            gm.send(monkey.onward(before))
            assert night.state.game != before.game
        else:
            try:
                sender.send(random.choice([monkey.sensible, monkey.whim])(random, before))
            except Refusal as refusal:
                check_discreet(before, "" if sender is gm else refusal.message)
                continue
        state = night.state
        assert state.turn or not state.order or state.live
        assert Board.of(state.board.scene()) == state.board
        for person, old in views.items():
            patch, views[person] = person.patch, person.view
            assert patched(old, patch) == views[person] | {"lines": None, "cues": None}
            check_lines(patch["lines"])
        # A patch names a thing that has just been hidden, to take it off the board.
        patch["things"] = {id: thing for id, thing in patch["things"].items() if thing}
        check_discreet(state, patch, views[night.screen])
        check_figures(state, views[night.screen])
        check_queries(random, night, random.choice(asked or players))
        if random.random() < 0.1:
            assert load(store, night.table.id).game == state.game
            check_discreet(state, night.guest.replay(random.randrange(state.revision)))
            night.restart()
            assert gm.view == views[gm]
    with suppress(Refusal):
        while True:
            gm.do("undo")
    assert night.state.game == start
