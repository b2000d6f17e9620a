"""Encounters built from the palettes alone, in any order, and played out by the tactics."""

from contextlib import suppress
from random import Random

import pytest

from tests.table.evening import Evening
from wideturn.library import catalogue, samples
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.objective import Arrive, Cause
from wideturn.rules.model.scene import Actor
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.invariants import violations
from wideturn.rules.turn.judging import ending_of
from wideturn.rules.turn.standstill import is_stopped
from wideturn.table.commands.likely import is_monster

SIDE, TURNS = 16, 40
FLEET = ("cart", "light_wagon", "medium_wagon", "light_chariot")


def spot(random):
    return {"x": random.randrange(SIDE), "y": random.randrange(SIDE)}


def goal(random, board, pieces):
    rounds, side = random.choice([None, 2, 5]), random.choice(["", "Party", "Party", "Foes"])
    named = [one.id for one in random.sample(pieces, min(len(pieces), random.randint(1, 2)))]
    if named and random.random() < 0.4:
        return {"kind": "stop", "pieces": named, "side": side, "rounds": rounds}
    area = {"x": 0, "y": random.choice([-20, -8]), "width": SIDE, "height": 1}
    fleet = [id for id in named if isinstance(board.things[id], Vehicle)]
    return {"kind": "reach", "area": area, "pieces": fleet, "side": side, "rounds": rounds}


def edit(random, board):
    """What a GM might do next."""
    pieces = [one for one in board.things.values() if isinstance(one, Actor)]
    fleet, kinds = [*board.every(Vehicle)], [*catalogue.CREATURES]
    commands = [
        {"type": "add", "kind": random.choice(FLEET), **spot(random)},
        {"type": "add", "kind": random.choice(kinds), **spot(random)},
        {"type": "add", "kind": random.choice(kinds), "hidden": True, **spot(random)},
        {"type": "add", "kind": random.choice(["crate", "tree", "grease"]), **spot(random)},
        {"type": "configure", "fields": {"objective": goal(random, board, pieces)}},
    ]
    if fleet:
        vehicle = random.choice(fleet)
        x, y, _, _ = vehicle.hull
        chase = {"kind": random.choice(["ram", "pursue"]), "target": random.choice(pieces).id}
        commands += [
            {"type": "add", "kind": random.choice(["knight", "archer", "orc"]), "x": x, "y": y},
            {"type": "set_tactic", "id": vehicle.id, "tactic": chase},
            {"type": "rotate", "id": vehicle.id},
        ]
    if pieces:
        id = random.choice([*getattr(board.setting.objective, "pieces", ()), pieces[-1].id])
        commands += [
            {"type": "remove", "ids": [id]},
            {"type": "copy", "id": random.choice(pieces).id},
            {"type": "place", "id": random.choice(pieces).id, **spot(random)},
            {"type": "undo"},
        ]
    return random.choice(commands)


def prepare(random, night):
    for _ in range(random.randint(12, 24)):
        night.gm.send(edit(random, night.state.board))
        assert not violations(night.state.game)
    if not night.state.board.setting.objective:
        pieces = [one for one in night.state.board.things.values() if isinstance(one, Actor)]
        night.gm.do("configure", fields={"objective": goal(random, night.state.board, pieces)})
    for _ in range(20):
        if found := night.gm.ask("spoilers")["spoilers"]:
            night.gm.do("mend", spoiler=found[0]["key"])
    assert (found, night.gm.log, night.turn, night.state.game.clock.score) == ([], [], None, None)


def check_cause(game, visited):
    """`visited` are the pieces that were ever seen in the goal's area."""
    board, ending = game.board, ending_of(game.clock)
    goal = board.setting.objective
    if ending.cause is Cause.OUT_OF_TIME:
        assert game.clock.round > goal.rounds == ending.rounds
    elif ending.cause is Cause.ARRIVED:
        assert visited
        assert set(goal.pieces) <= visited
    else:
        named = [board.things[id] for id in goal.pieces]

        def is_out(one):
            taken = isinstance(one, Vehicle) and not one.speed and goal.side
            return is_stopped(board, one) or (taken and (one.side == goal.side) == ending.met)

        assert ending.met is not isinstance(goal, Arrive)
        assert (all if ending.met else any)(map(is_out, named or board.every(Vehicle)))


def in_the_area(night):
    board = night.state.board
    if not isinstance(goal := board.setting.objective, Arrive):
        return set()
    steps = [(cue.id, cue.rect) for cue in night.news[-1].log.gm.cues if cue.rect]
    steps += [(id, one.rect) for id, one in board.things.items()]
    there = {id for id, rect in steps if rect.overlaps(goal.area.rect)}
    return there | {one.id for one in board.every(Creature) if one.aboard in there}


@pytest.mark.parametrize("seed", range(12))
def test_it_plays_true_and_comes_again(store, monkeypatch, seed):
    random, ids = Random(seed), Random(seed)
    monkeypatch.setattr(
        "wideturn.table.commands.adding.new_id", lambda kind: f"{kind}-{ids.randbytes(4).hex()}"
    )
    night = Evening(store, samples.blank(), lambda dice: random.choice(dice.totals))
    prepare(random, night)
    night.gm.do("start")
    start, visited = night.state.game, set()
    acting = {one.id for turn in night.state.known(gm=True).order for one in turn.pieces}
    for one in start.board.every(Creature):
        if is_monster(one) and not start.board.driven_by(one):
            assert one.tactic
            assert one.id in acting or start.board.rider_of(one)

    night.gm.do("self_play", on=True, everyone=True)
    for _ in range(TURNS):
        if night.state.game.clock.is_over or not night.turn:
            break
        if random.random() < 0.05 and night.state.game != start:
            with suppress(Refusal):
                night.gm.do("remove", ids=[random.choice([*night.state.board.things])])
        else:
            night.gm.do("follow_tactic")
        game = night.state.game
        assert not violations(game)
        assert Board.of(game.board.scene()) == game.board
        visited |= in_the_area(night)
        if game.clock.is_over:
            check_cause(game, visited)
    night.gm.do("again")
    assert night.state.game == start
