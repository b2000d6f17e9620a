"""Seeded random legs and paths, for the property tests."""

from wideturn.rules.driving.steps import Leg
from wideturn.rules.model.grid import Facing, Pose, Rect, Rig
from wideturn.rules.model.obstacle import Wall
from wideturn.rules.model.scene import Contacts, Diagonals, Options


def some_options(rng):
    return Options(
        in_combat=rng.random() < 0.5,
        wide_turns=rng.random() < 0.5,
        wide_turn_ends_move=rng.random() < 0.5,
        diagonals=rng.choice(list(Diagonals)),
        contacts=rng.choice(list(Contacts)),
    )


def some_blocks(rng, most):
    return tuple(
        Rect(rng.randint(-7, 7), rng.randint(-7, 7), rng.randint(1, 3), rng.randint(1, 3))
        for _ in range(rng.randint(0, most))
    )


def some_leg(rng, clutter=6, squares=7):
    backward = rng.random() < 0.15
    return Leg(
        rig=Rig(rng.randint(1, 3), rng.randint(1, 5)),
        pose=Pose(rng.randint(-2, 2), rng.randint(-2, 2), rng.choice(list(Facing))),
        distance=5 * rng.randint(0, squares),
        options=some_options(rng),
        may_swerve=rng.random() < 0.9,
        may_turn=not backward and rng.random() < 0.7,
        backward=backward,
        solids=some_blocks(rng, clutter),
        difficult=some_blocks(rng, clutter // 2),
    )


def some_strides(rng, leg):
    """A legal path, which may stop short."""
    strides, at = [], leg.start
    while rng.random() < 0.9 and (legal := leg.next_strides(at)):
        strides.append(rng.choice(legal))
        at = strides[-1].after
    return strides


def some_steps(rng, leg):
    return [stride.step for stride in some_strides(rng, leg)]


def some_walls(rng, most):
    """On the grid's lines, through its corners and anywhere between, and now and then very long."""

    def wall(number):
        grain, span = rng.choice([1, 1, 2, 10, 1000]), rng.choice([1, 3, 3, 3000])
        x, y, dx, dy = (rng.randint(-n * grain, n * grain) / grain for n in (7, 7, span, span))
        dx, dy = rng.choice([(dx, dy), (dx, 0), (0, dy), (dx, dx), (dx, -dx)])
        return Wall(id=f"wall {number}", start=(x - dx, y - dy), end=(x + dx, y + dy))

    walls = map(wall, range(rng.randint(0, most)))
    return tuple(one for one in walls if one.start != one.end)
