"""A GM, two players and a screen send random commands, and the table stays sound throughout."""

import gc
import re
from contextlib import suppress
from itertools import product
from random import Random

import msgspec
import pytest

from e2e.client import repainted
from tests.table import monkey
from tests.table.evening import JARGON, Evening, unfolded
from wideturn.library.samples import street_chase
from wideturn.rules.driving.path import Path
from wideturn.rules.engine.citations import BOOK
from wideturn.rules.model.attack import Energy
from wideturn.rules.model.board import Board
from wideturn.rules.model.fields import Refusal
from wideturn.rules.turn.invariants import violations
from wideturn.table.table import load

COMMANDS = 200
PLAIN = re.compile(r"Round \d+$|goes on$|s the table|plays |moves.* \d+ ft\.$|into view")
"""Lines that are about no rule."""
OF_THE_LOG = dict.fromkeys(["lines", "cues", "undone", "retracted", "earlier"])


def patched(view, patch):
    things = {id: thing for id, thing in (view["things"] | patch["things"]).items() if thing}
    if ground := patch.get("ground"):
        kept = repainted(view["setting"]["ground"], ground)
        view = view | {"setting": view["setting"] | {"ground": kept}}
    return view | patch | {"things": things} | OF_THE_LOG | {"ground": None}


def check_discreet(state, *payloads):
    text = msgspec.json.encode(payloads).decode()
    # A player who is given a hidden piece, or put aboard one, knows of it.
    secrets = (thing for id, thing in state.board.things.items() if "secret" in id)
    assert "secret" not in text.lower() or not all(map(state.board.hides, secrets))
    for id, thing in state.board.things.items():
        # A hazard's id can be "fire", which is also an energy and a command.
        named = f'"id":"{id}"' if id in [*Energy] else f'"{id}"'
        assert not (state.board.hides(thing) and named in text)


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
    state = night.state.for_seat(player.viewer.seat)
    for event, fields in monkey.queries(random, state, player.viewer.seat):
        try:
            check_discreet(state, player.ask(event, **fields))
        except Refusal as refusal:
            check_refusal(state, refusal)


def check_refusal(state, refusal, gm=False):
    """A message for programs may repeat an id that it was given."""
    check_discreet(state, "" if gm else refusal.plain)
    assert not JARGON.search(refusal.plain)


@pytest.mark.parametrize(
    ("crowd", "seed"), [*product([monkey.crowd], range(10)), *product([monkey.fleet], range(3))]
)
def test_random_commands(store, crowd, seed):
    random = Random(seed)
    night = Evening(store, crowd(random), lambda dice: random.choice(dice.totals))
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
        if random.random() < 0.1 and before.game.clock.turn:
            gm.send(monkey.onward(before))
            assert night.state.game != before.game
        elif isinstance(before.question, Path) and random.random() < 0.3:
            plan = gm.sketch(**monkey.sketch(random, before))
            views[gm]["prompt"]["plan"] = {k: v for k, v in plan.items() if k != "revision"}
            if plan := night.screen.plan:
                del plan["revision"]
                views[night.screen]["prompt"]["plan"] = plan
        else:
            try:
                sender.send(random.choice([monkey.sensible, monkey.whim])(random, before))
            except Refusal as refusal:
                assert night.state is before
                check_refusal(before.for_seat(sender.viewer.seat), refusal, sender is gm)
                continue
        state = night.state
        assert state.known(gm=True).turn or not state.known(gm=True).order or state.live
        assert Board.of(state.board.scene()) == state.board
        assert not violations(state.game)
        for person, old in views.items():
            patch, views[person] = person.patch, person.view
            assert patched(old, patch) == views[person] | OF_THE_LOG | {"ground": None}
            check_lines(patch["lines"])
        # A patch names a thing that has just been hidden, to take it off the board.
        patch["things"] = {id: thing for id, thing in patch["things"].items() if thing}
        patch.pop("retracted", None)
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


def test_play_leaves_nothing_for_the_garbage_collector(store):
    """Every table would wait while it is collected."""
    night = Evening(store, street_chase())
    night.gm.send(monkey.onward(night.state))
    gc.collect()
    gc.disable()
    try:
        for _ in range(30):
            night.gm.send(monkey.onward(night.state))
            assert night.gm.patch["revision"] == night.screen.patch["revision"]
        assert gc.collect() == 0
    finally:
        gc.enable()
