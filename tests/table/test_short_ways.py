"""Random games come out the same when each of the ways that save time is shut."""

import dataclasses
import re
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from tests.table import monkey
from tests.table.evening import Evening
from wideturn.rules.collision import move
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.grid import Facing
from wideturn.rules.model.scene import Race
from wideturn.secrecy.witness import Witness
from wideturn.table.state import State
from wideturn.table.views import view


def spread_out(random):
    """The crowd with room to drive, a finish line, and every other time nothing hidden."""
    board, open = Board.of(monkey.crowd(random)), random.random() < 0.5
    for id, thing in list(board.things.items()):
        bystander = not (hasattr(thing, "facing") or getattr(thing, "aboard", None))
        if bystander and not board.rider_of(thing) and random.random() < 0.5:
            board.remove(id)
        else:
            board.put(replace(thing, hidden=thing.hidden and not open))
    line = Race(x=0, y=random.randrange(-10, 25), width=20, height=1, facing=Facing.NORTH)
    return replace(board.scene(), race=line)


def transcript(store, seed):
    random, dice = Random(seed), Random(seed)
    night = Evening(store, spread_out(random), lambda one: dice.choice(one.totals), started=True)
    told = []
    for _ in range(40):
        with suppress(Refusal):
            night.gm.send(monkey.sensible(random, night.state))
            for person in (night.gm, night.screen):
                told.append(re.sub(r", 'beyond': \[.*?\]\]", "", str(person.patch)))
    return told


@pytest.mark.parametrize("seed", range(8))
def test_the_long_way_gives_everyone_the_same(store, monkeypatch, seed):
    short = transcript(store, seed)
    monkeypatch.setattr(move.Move, "clear_steps", lambda *_: 0)
    monkeypatch.setattr(move, "_ground_ahead", lambda one, feet, _: move.surroundings(one, feet))
    monkeypatch.setattr(Witness, "sees_everything", False)
    monkeypatch.setattr(view, "_stands_still", lambda *_: False)
    monkeypatch.setattr(Play, "answering", property(lambda _: None, lambda *_: None), raising=False)
    after = State.after
    monkeypatch.setattr(State, "after", lambda *a: dataclasses.replace(after(*a), earlier=None))
    assert short
    assert transcript(store, seed) == short
