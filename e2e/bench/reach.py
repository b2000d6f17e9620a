"""How fast the engine finds where a move can end: `python -m e2e.bench.reach`.

With `--limits` it also times the largest scenes that are allowed, which takes about a minute.
"""

import random
import sys
import time
import timeit
from collections.abc import Callable

from msgspec.structs import replace

from wideturn.library.catalogue import build_vehicle
from wideturn.rules.driving.actions import Action
from wideturn.rules.driving.steps import Leg, MoveProgress
from wideturn.rules.model.board import Board
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import MAX_LENGTH, MAX_SPEED, MAX_THINGS
from wideturn.rules.model.grid import Pose, Step
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.scene import Options, Scene
from wideturn.rules.model.vehicle import Propulsion
from wideturn.rules.planning import odds
from wideturn.rules.planning.reach import Reach
from wideturn.rules.planning.route import route
from wideturn.rules.resolve import Order, resolve

TARGET = 50
"""How many times faster than the plain search `Reach` must be."""


def galley_turn() -> Leg:
    galley = build_vehicle("galley")
    return Leg(
        rig=galley.rig,
        pose=galley.pose,
        distance=galley.max_speed,
        options=Options(),
        may_swerve=True,
        may_turn=True,
    )


def plain_search(leg: Leg, start: MoveProgress) -> set[Pose]:
    """Visits each state once, and tries every step from it."""
    seen, waiting, ends = {start}, [start], set()
    while waiting:
        at = waiting.pop()
        strides = leg.next_strides(at)
        if all(stride.step is not Step.STRAIGHT for stride in strides):
            ends.add(at.pose)
        for stride in strides:
            if stride.after not in seen:
                seen.add(stride.after)
                waiting.append(stride.after)
    return ends


def at_the_limits(width: int) -> Scene:
    """The longest hull at the highest speed, with all the things that a scene holds in its way."""
    rng = random.Random(0)
    ship = replace(
        build_vehicle("galley"),
        width=width,
        length=MAX_LENGTH,
        propulsion=(Propulsion.MAGIC,),
        max_speed=MAX_SPEED,
        speed=MAX_SPEED,
        hardness=100,
        driver="pilot",
    )
    crowd = [Creature(id="pilot", x=0, y=0, hp=10, driving=10, aboard=ship.id)]
    posts = []
    for number in range(MAX_THINGS - 2):
        id, x, y = str(number), rng.randint(-50, 100), rng.randint(-150, -1)
        if number % 4:
            crowd.append(Creature(id=id, x=x, y=y, hp=1000, conditions=(Condition.HELPLESS,)))
        else:
            posts.append(Object(id=id, x=x, y=y, hp=1, solid=True))
    return Scene(vehicles=(ship,), creatures=tuple(crowd), objects=tuple(posts))


def _best_ms(work: Callable[[], object], repeat: int) -> float:
    return 1000 * min(timeit.repeat(work, number=1, repeat=repeat, timer=time.process_time))


def measure() -> dict[str, float]:
    """A galley's Turn at 180 ft. Times are the least processor time of several runs."""
    leg = galley_turn()
    ends = Reach(leg).ends()
    assert set(ends) == plain_search(leg, leg.start)
    plain = _best_ms(lambda: plain_search(leg, leg.start), 3)
    reach = _best_ms(lambda: Reach(leg).ends(), 50)
    return {"poses": len(ends), "plain_ms": plain, "reach_ms": reach, "times_faster": plain / reach}


def measure_limits(width: int) -> dict[str, float]:
    scene = at_the_limits(width)
    board, ship = Board.of(scene), scene.vehicles[0]
    order = Order(vehicle=ship.id, action=Action.TURN)
    leg = odds.prospect(board, ship, order, True).leg
    reach, targets = Reach(leg), odds.dry_run(board, ship, leg, True).targets()
    far = min(reach.ends(), key=lambda pose: abs(pose.x - 120) + abs(pose.y + 100))

    def play(order: Order) -> None:
        resolve(scene, order, lambda dice: dice.number)

    return {
        "reach_ms": _best_ms(lambda: Reach(leg).ends(), 1),
        "route_ms": _best_ms(lambda: route(reach, [far], targets), 1),
        "overruns_ms": _best_ms(lambda: play(order), 1),
        "bull_rushes_ms": _best_ms(lambda: play(replace(order, bull_rush=True)), 1),
    }


def _show(title: str, figures: dict[str, float]) -> None:
    print(
        f"{title}:",
        ", ".join(f"{name} {value:,.6g}" for name, value in figures.items()),
        flush=True,
    )


if __name__ == "__main__":
    galley = measure()
    _show("A galley's Turn at 180 ft", galley)
    for width in (4, MAX_LENGTH) if "--limits" in sys.argv else ():
        _show(f"At the limits, {width} squares wide", measure_limits(width))
    if galley["times_faster"] < TARGET:
        raise SystemExit(f"Reach must be {TARGET} times faster than the plain search.")
