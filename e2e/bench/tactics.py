"""How well and how fast a careful driver crosses a town."""

import random
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from statistics import mean, median
from time import perf_counter, process_time

import numpy as np
from msgspec.structs import replace

from e2e.bench.party import Echo, Hall, Players, floor, running
from e2e.bench.report import compare, percentile
from e2e.client import Client
from wideturn.library import catalogue, roads
from wideturn.rules.driving.actions import Action, Declaration
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import Facing
from wideturn.rules.model.scene import Options
from wideturn.rules.model.tactic import Area, ReachArea
from wideturn.rules.model.vehicle import Propulsion, Vehicle
from wideturn.tactics.auto_order import resolve_auto
from wideturn.tactics.driver import Driver
from wideturn.tactics.search import cache
from wideturn.tactics.search.best_move import BestMove
from wideturn.tactics.search.gambles import repertoire_of
from wideturn.tactics.search.graph import ROUND, PoseGraph
from wideturn.tactics.search.obstacles import built_up, ground_of
from wideturn.tactics.search.values import one_pass
from wideturn.tactics.search.window import Window

RUNS = 40
CRASH = 20
"""A run that rams anything ends there, and scores this much more."""
TOWNS = {
    "Skill 12": (1, 12, Propulsion.PUSHED, False),
    "Skill 16": (2, 16, Propulsion.PUSHED, False),
    "Skill 16, wide turns": (3, 16, Propulsion.PUSHED, True),
    "Magic": (4, 0, Propulsion.MAGIC, False),
}


def town(seed, skill, propulsion, wide_turns):
    """Only its solid objects, since the score counts nothing else."""
    scene, start = roads.lay_out(roads.Layout.TOWN, seed), roads.entrance(roads.Layout.TOWN, seed)
    area = Area(**roads.far_end(roads.Layout.TOWN, seed, 2)._asdict())
    wagon = replace(
        catalogue.build_vehicle("heavy_wagon"),
        id="wagon",
        x=start.x,
        y=start.y + 1,
        facing=Facing.EAST,
        propulsion=(propulsion,),
        team=(),
        team_length=0,
        driver="driver",
        tactic=ReachArea(area=area),
    )
    return replace(
        scene,
        options=Options(wide_turns=wide_turns),
        vehicles=(wagon,),
        creatures=(Creature(id="driver", x=wagon.x, y=wagon.y, hp=40, driving=skill),),
        objects=tuple(thing for thing in scene.objects if thing.solid),
    )


def best_score(scene):
    """The least that any driver can expect: value iteration over every pose and speed, run until
    it settles. It shares the planner's single pass, and none of its short cuts."""
    board = Board.of(scene)
    wagon = board.get(Vehicle, "wagon")
    window = Window(built_up(board, wagon).grown(8))
    graph = PoseGraph(ground_of(board, wagon, window.rect), window)
    given = Declaration(vehicle="wagon", action=Action.UNCONTROLLED)
    repertoire = repertoire_of(board, wagon, given, range(0, wagon.max_speed + 1, 5))
    best_move = BestMove(graph, places := np.flatnonzero(~graph.blocked))
    goal, rows = graph.touching([wagon.tactic.area.rect])[places], range(len(repertoire.speeds))
    crash = np.full(len(places), CRASH * ROUND, np.int16)
    values = np.tile(crash, (len(rows), 1))
    for _ in range(60):
        values[:, goal] = 0
        values = np.stack([own for _, own in one_pass(best_move, repertoire, values, crash, rows)])
    return int(values[0, best_move.number(wagon.pose)]) / ROUND


def run(scene, seed):
    """After each round: the scene, and the score so far."""
    rng = random.Random(seed)

    def throw(dice):
        return sum(rng.randint(1, dice.sides) for _ in range(dice.number))

    for rounds in range(1, 100):
        result = resolve_auto(scene, {"vehicle": "wagon", "action": "auto"}, throw)
        scene, wagon = result.scene, result.scene.vehicles[0]
        yield scene, rounds + CRASH * bool(result.contacts)
        if result.contacts or wagon.rect.overlaps(wagon.tactic.area.rect):
            return


def _milliseconds(scene):
    board, began = Board.of(scene), process_time()
    Driver("wagon").choose(board)
    return 1000 * (process_time() - began)


def _with_walkers(scene, rng):
    """Ten townsfolk, somewhere new each time."""
    walkers = (
        Creature(id=f"walker {n}", x=rng.randrange(88), y=rng.randrange(60), hp=4)
        for n in range(10)
    )
    return replace(scene, creatures=(*scene.creatures, *walkers))


def _floor():
    with running() as server, floor() as bare:
        players = Players(server.new_table())
        echo = Echo(bare, 0, players)
        Hall(players, echo).in_turn(200)
        return median(players.of_driving(echo.times))


def _scores(recipe):
    """The careful driver's mean, the best that can be had, and the scenes along one run."""
    scene = town(*recipe)
    runs = [list(run(scene, seed)) for seed in range(1 if Propulsion.MAGIC in recipe else RUNS)]
    on_the_way = [then for then, _ in runs[0][:-1]]
    return mean(steps[-1][1] for steps in runs), best_score(scene), on_the_way


def towns():
    first, later, crowded, rng = [], [], [], random.Random(0)
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:  # This part is not timed.
        scores = [*pool.map(_scores, TOWNS.values())]
    for (name, recipe), (scored, best, on_the_way) in zip(TOWNS.items(), scores, strict=True):
        most = (best + 1) / best if Propulsion.MAGIC in recipe else 1.15
        yield compare(name, scored, "best", best, most, "rounds")
        cache.forget()
        first.append(_milliseconds(town(*recipe)))
        later += map(_milliseconds, on_the_way)
        crowded += [_milliseconds(_with_walkers(then, rng)) for then in on_the_way]
    least = _floor()
    yield compare("The first decision, slowest", max(first), "floor", least, 500)
    yield compare("Later ones, median", median(later), "floor", least, 50)
    yield compare("Among ten who walk about, median", median(crowded), "floor", least, 50)


def _advice(gm):
    began = perf_counter()
    reply = gm.ask("advice")
    assert reply["ok"], reply
    return 1000 * (perf_counter() - began)


def next_door():
    """One table drives on while another's tactic plans its way through a town that is new to it."""
    with running() as server, ThreadPoolExecutor(1) as other_table:
        players, plans = Players(server.new_table()), []
        hall = Hall(players)
        for seed in range(8):
            gm = Client(server.table_of(town(seed, 16, Propulsion.PUSHED, True)))
            planning = other_table.submit(_advice, gm)
            while not planning.done():
                hall.in_turn(1)
            plans.append(planning.result())
    yield compare("Median", median(players.times), "the plan", median(plans))
    yield compare("p95", percentile(players.times, 95), "the plan", median(plans), 0.25)
