"""Thousands of random turns in crowded scenes, with every question answered at random."""

import random
from collections import Counter

import msgspec
from msgspec.structs import replace

from tests.rules.chance import some_options, some_steps
from wideturn.library import catalogue
from wideturn.rules.collision.aftermath import settle
from wideturn.rules.collision.drive import drive
from wideturn.rules.collision.resting import Rest
from wideturn.rules.driving import actions
from wideturn.rules.driving.actions import Action, Declaration
from wideturn.rules.driving.modes import why_not_mode
from wideturn.rules.driving.path import Path
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Choice, Roll
from wideturn.rules.model.board import Board
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.course import Course
from wideturn.rules.model.creature import Creature, Feat
from wideturn.rules.model.grid import Facing
from wideturn.rules.model.obstacle import Wall
from wideturn.rules.model.reading import read
from wideturn.rules.model.scene import Patch, Race, Scene, Setting, Terrain
from wideturn.rules.model.vehicle import Travels, Vehicle
from wideturn.rules.turn.timers import pass_round

SIDE = 24
KINDS = [kind for kind, design in catalogue.DESIGNS.items() if design.length <= 12]


def crowded_board(rng):
    def spot():
        return {"x": rng.randrange(SIDE), "y": rng.randrange(SIDE)}

    def scatter(thing, **figures):
        id, hidden = f"{thing.kind} {len(board.things)}", rng.random() < 0.1
        board.put(thing := replace(thing, id=id, hidden=hidden, **spot(), **figures))
        return thing

    slope = Patch(kind=Terrain.INCLINE, width=4, height=4, **spot())
    line = Race(width=SIDE, facing=Facing.NORTH, **spot())
    board = Board(Setting(options=some_options(rng), ground=(slope,), race=line), {})
    for kind in rng.sample(KINDS, 6):
        built = catalogue.build_vehicle(kind, rng.choice(catalogue.PULLERS))
        vehicle = scatter(
            built,
            facing=rng.choice(list(Facing)),
            speed=5 * rng.randint(0, 6),
            hp=rng.choice([3, rng.randint(1, built.max_hp)]),
            altitude=10 * (built.travels is Travels.AIR),
            hardness=rng.choice([0, built.hardness]),
            ram=not built.team and rng.random() < 0.5,
        )
        for role in ("rider", "driver"):
            figures = {
                "driving": rng.choice([None, 15, 30]),
                "feats": tuple(rng.sample(list(Feat), 2)),
            }
            x, y, _, _ = vehicle.hull
            id = f"{vehicle.id} {role}"
            board.put(Creature(id=id, x=x, y=y, hp=20, aboard=vehicle.id, **figures))
        board.put(replace(vehicle, driver=id))
    for creature in rng.choices(list(catalogue.CREATURES.values()), k=25):
        scatter(creature, conditions=tuple(rng.sample(list(Condition), rng.choice([0, 0, 1]))))
    for thing in rng.sample(list(catalogue.OBJECTS.values()), 8):
        scatter(thing)
    for number in range(4):
        x, y = spot().values()
        end = x + rng.uniform(-4, 4), y + rng.choice([0, 2.5])
        board.put(Wall(id=f"wall {number}", start=(x, y), end=end, hp=rng.choice([1, 90])))
    return board


def some_declaration(rng, board, vehicle):
    allowed = [action for action in Action if not actions.why_not(board, vehicle, action)]
    action = rng.choice(allowed + [Action.TURN] * 2 * (Action.TURN in allowed))
    flies = vehicle.travels is Travels.AIR and action not in (Action.UNCONTROLLED, Action.REVERSE)
    modes = [mode.name for mode in vehicle.modes if not why_not_mode(board, vehicle, mode)]
    return Declaration(
        vehicle=vehicle.id,
        action=action,
        amount=rng.choice([None, 5]),
        use_wisdom=rng.random() < 0.1,
        altitude=rng.choice([0, 10, 20]) if flies else None,
        mode=rng.choice([None, *modes]) if action is Action.UNCONTROLLED else None,
    )


def answering(rng, board):
    asked = iter(range(5000))

    def answer(question):
        match question:
            case Roll():
                return rng.choice(question.dice.totals)
            case Path():
                ids = rng.sample(list(board.things), 30)
                pushed = ids if question.controlled else ()
                return Course(steps=some_steps(rng, question.leg), bull_rush=pushed, sequence=ids)
            case Choice():
                return rng.choice(question.options).value
            case Rest():
                return rng.choice(question.places)

    def ask(question):
        assert next(asked, None) is not None, "the move never ends"
        assert question.who is None or question.who in board.things
        return question.accept(answer(question))

    return ask


def test_random_turns_always_end_and_leave_a_sound_board():
    cited = Counter()
    for seed in range(400):
        rng = random.Random(seed)
        board = crowded_board(rng)
        for _ in range(12):
            vehicle = rng.choice(list(board.every(Vehicle)))
            play = Play(board, answering(rng, board))
            drive(play, some_declaration(rng, board, vehicle))
            pass_round(play)
            settle(play)
            board = play.board
            cited.update(event.rule for event in play.events)
            assert Board.of(board.scene()).things == board.things, seed
            for rider in board.every(Creature):
                assert not rider.aboard or rider.rect.overlaps(board.thing(rider.aboard).hull), seed
        assert Board.of(read(msgspec.to_builtins(board.scene()), Scene)) == board, seed
    outside_a_move = {Rule.CHECK, Rule.REINS, Rule.WALK, Rule.INITIATIVE, Rule.GM}
    outside_a_move |= {Rule.ACTIONS, Rule.ATTACK, Rule.CUT_LOOSE, Rule.GOAL}
    outside_a_move |= {Rule.TACTIC, Rule.SIEGE, Rule.GRAPPLE, Rule.FULL_ATTACK, Rule.CARGO}
    outside_a_move |= {Rule.POWER, Rule.FLIGHT, Rule.CARD, Rule.DICE, Rule.COUP_DE_GRACE}
    not_on_these_boards = {Rule.MISFIRE, Rule.WIND, Rule.GROUND, Rule.HAZARD, Rule.MOUNT}
    not_on_these_boards |= {Rule.EFFECT, Rule.CONDITION, Rule.CURRENT, Rule.ENERGY}
    assert set(Rule) - set(cited) <= outside_a_move | not_on_these_boards
