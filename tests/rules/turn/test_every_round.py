"""Random games, in which the GM changes whatever she likes at any time."""

import random
from collections import Counter
from functools import partial

import msgspec
from msgspec.structs import replace

from tests.rules.chance import some_steps
from tests.rules.drawing import draw
from tests.rules.playing import rider
from wideturn.rules.collision.resting import Rest
from wideturn.rules.driving.actions import Action, Declaration
from wideturn.rules.driving.path import Path
from wideturn.rules.engine.events import Acted
from wideturn.rules.engine.happenings import LostTurn, RoundBegan
from wideturn.rules.engine.questions import Roll
from wideturn.rules.model.attack import Attack
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.course import Course
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.reading import read
from wideturn.rules.model.scene import Scene
from wideturn.rules.model.vehicle import Vehicle, VehicleCondition
from wideturn.rules.turn import amending
from wideturn.rules.turn.acts.attacking import attack_offers
from wideturn.rules.turn.acts.reins import TakeReins
from wideturn.rules.turn.acts.walking import Walk
from wideturn.rules.turn.deeds import Drive, EndTurn, GiveTurn, StepIn, Wait
from wideturn.rules.turn.game import Pending, amend, answer, apply, new_game, resume
from wideturn.rules.turn.initiative import turn_of, turn_order
from wideturn.rules.turn.invariants import violations
from wideturn.rules.turn.offers import offers, other_offers
from wideturn.rules.turn.rounds import actors, current_turn

STREET = """
    # # . . . . . .
    . . a . b . c .
    W W . X X . Y Y
    W W . X X . Y Y
    W W d X X . Y Y
"""
SWORD = Attack(bonus=10, damage="3d12", threat=15)
INITIATIVES = (0, 3, 3, 7, 7.5, 12)
GROUPS = ("", "Goblins", "Orcs")


def some_game(rng):
    def person():
        initiative, side = rng.choice(INITIATIVES), rng.choice(["Party", "Foes"])
        attacks = [msgspec.to_builtins(SWORD)]
        return {"initiative": initiative, "side": side, "hp": 30, "attacks": attacks}

    def vehicle(**more):
        parts = {"device": {"max_hp": 30}, "propulsion": {"kind": "sails", "max_hp": 30}}
        return {"speed": 10, "acceleration": 5, "driver": person(), "parts": parts, **more}

    board = draw(
        STREET,
        W=vehicle(propulsion=["pulled"], team=[{"hp": 15}, {"hp": 15}], team_length=1),
        X=vehicle(travels="water"),
        Y=vehicle(propulsion=["air_current"], travels="air", altitude=10),
        **{id: person() | {"group": rng.choice(GROUPS)} for id in "abcd"},
        creatures=[rider("r", 1, 3, **person()), rider("s", 4, 3, aboard="X", **person())],
        options={"wide_turns": rng.random() < 0.5},
    )
    return new_game(board.scene())


def some_answer(rng, question):
    match question:
        case Roll():
            return rng.choice(question.dice.totals)
        case Path():
            return Course(steps=some_steps(rng, question.leg))
        case Rest():
            return rng.choice(question.places)
    return rng.choice(question.options).value


def some_deed(rng, board, clock):
    turn, order = current_turn(board, clock), turn_order(board)
    deeds = [EndTurn()] * 5 + [Wait("delay"), Wait("ready")]
    deeds += [GiveTurn(one.key) for one in rng.sample(order, min(len(order), 1))]
    deeds += [StepIn(key) for key, _ in clock.waiting]
    if turn and turn.vehicle:
        declared = Declaration(vehicle=turn.key, action=rng.choice(list(Action)))
        deeds += [Drive(declared, keep_turn=rng.random() < 0.5)] * 6
    for one in actors(turn, clock)[:1] + rng.sample(list(board.every(Creature)), 1):
        target = rng.choice(list(board.things.values()))
        found = offers(board, clock, one) + other_offers(board, clock, one, target)
        found += attack_offers(board, clock, one, target, SWORD)
        deeds += [offer.deed for offer in found if not offer.why_not]
        deeds += [TakeReins(one.id, 15), Walk(one.id, one.x + rng.randint(-2, 2), one.y)]
    return rng.choice(deeds)


def some_edit(rng, board):
    one = rng.choice(list(board.every(Creature)))
    deck = rng.choice([None, *board.every(Vehicle)])
    changes = [
        (one, {"initiative": rng.choice(INITIATIVES)}),
        (one, {"group": rng.choice(GROUPS)}),
        (one, {"hp": rng.choice([-20, -1, 30, 30])}),
        (one, {"hidden": not one.hidden}),
        (one, {"conditions": tuple(rng.sample(list(Condition), rng.randint(0, 1)))}),
        (one, {"aboard": deck and deck.id}),
    ]
    if deck:
        changes += [
            (deck, {"driver": rng.choice([None, *(one.id for one in board.aboard(deck))])}),
            (deck, {"hp": rng.choice([-20, 0, 100, 100])}),
            (
                deck,
                {
                    "speed": 10,
                    "conditions": tuple(rng.sample(list(VehicleCondition), rng.randint(0, 1))),
                },
            ),
        ]
    edits = [partial(amending.alter, before=was, after=replace(was, **to)) for was, to in changes]
    if turn := turn_of(board, one.id):
        initiative = rng.choice(INITIATIVES)
        edits.append(partial(amending.retype_initiative, turn=turn, initiative=initiative))
    new = Creature(id=f"new {rng.random()}", x=9, y=0, hp=9, initiative=rng.choice(INITIATIVES))
    edits.append(lambda play: play.put(replace(new, group=one.group)))
    if len(board.things) > 10:
        edits.append(partial(amending.remove, thing=rng.choice([one, deck or one])))
    return rng.choice(edits)


def some_step(rng, game):
    """The game after it, its events, and the deed if it was one. Dice are thrown one by one."""
    deed = some_deed(rng, game.board, game.clock) if rng.random() < 0.7 else None
    if deed:
        played = apply(game, deed)
    else:
        played = amend(game, some_edit(rng, game.board), lambda _, asked: some_answer(rng, asked))
    events = list(played.events)
    while played.question:
        stored = msgspec.json.decode(msgspec.json.encode(played.game.pending), type=Pending)
        paused = played.game._replace(pending=stored)
        if played.decision and rng.random() < 0.05:
            resume(paused._replace(pending=played.decision.otherwise))
        played = answer(paused, played.question, some_answer(rng, played.question))
        events += played.events
    return played.game, events, deed


def fit(board):
    return {one.id for one in board.every(Creature) if one.hp >= 0 and one.initiative is not None}


def on_turn(game):
    return {one.id for one in actors(current_turn(game.board, game.clock), game.clock)}


def test_each_living_piece_gets_exactly_one_turn_a_round():
    """The tally is kept from what the players see: whose turn it is, and how it was given up."""
    rounds, refused = 0, set()
    for seed in range(25):
        rng = random.Random(seed)
        game = some_game(rng)
        over, waiting, moves, due = set(), set(), Counter(), fit(game.board)
        for _ in range(120):
            try:
                after, events, deed = some_step(rng, game)
            except Refusal as refusal:
                refused.add(refusal.code)
                continue
            had, turned = on_turn(game), after.clock.round > game.clock.round
            if isinstance(deed, Wait):
                waiting |= had
            elif isinstance(deed, EndTurn):
                over |= had
            elif isinstance(deed, Drive) and (turned or after.clock.serial > game.clock.serial):
                over |= {id for id in had if turned or id in after.clock.done}
            due &= fit(after.board)
            for event in events:
                if isinstance(event, Acted):
                    moves[event.subject] += 1
                    assert moves[event.subject] == 1, seed
                elif isinstance(event, LostTurn):
                    assert event.subject not in over, seed
                    over.add(event.subject)
                elif isinstance(event, RoundBegan):
                    assert due <= over | waiting, seed
                    over, moves, due, rounds = set(), Counter(), fit(after.board), rounds + 1
            assert not violations(after, game if deed else None, events), seed
            game = after
            waiting -= on_turn(game)
            assert not on_turn(game) & over, seed
            assert current_turn(game.board, game.clock) or not fit(game.board), seed
        scene = read(msgspec.to_builtins(game.board.scene()), Scene)
        again = new_game(scene)
        assert again.board == game.board, seed
    assert rounds > 75
    assert refused <= {"turn", "action", "act", "reins", "leap", "scene"}
