"""The first tab: the standard turn beside the wide one."""

from wideturn.lab.bench import Bench
from wideturn.lab.diagram import (
    OVERVIEW,
    STEPS,
    Diagram,
    RigPlacement,
    Walkthrough,
    point,
    verdicts,
)
from wideturn.lab.marks import (
    AreaMark,
    ArrowMark,
    CornerMark,
    DiagramMark,
    EdgeMark,
    LandingMark,
    LineLabelMark,
    Point,
)
from wideturn.rules.collision.maneuver import WIDE_TURN_PENALTY
from wideturn.rules.collision.targets import Sweep
from wideturn.rules.model.grid import FEET, Rect

EDGE, CORNER, SQUARE, FAR_CORNER, SWING, END = STEPS[1:]


def lesson(bench: Bench) -> Walkthrough:
    (standard, near), (wide, area) = _diagram(bench, wide=False), _diagram(bench, wide=True)
    title = f"{bench.vehicle.name} turning {bench.setup.turn}"
    return Walkthrough(
        title, _walk(bench, near, area), (standard, wide), [bench.vehicle.rect, near, area]
    )


def _walk(bench: Bench, near: Rect, area: Rect) -> list[tuple[str, str]]:
    vehicle, inner = bench.vehicle, bench.setup.turn
    outer = "right" if inner == "left" else "left"
    feet, goal = area.width * FEET, bench.turning(wide=True)[1].after.pose
    team = ", team included" * bool(vehicle.team_length)
    penalty = f"−{-WIDE_TURN_PENALTY}"
    overview = (
        "A standard turn hits only what it lands on, but if the GM switches on Wide turns, "
        "every turn, at any size or speed, hits everything in a square ahead."
    )
    ending = (
        f"It ends along the far edge of the square, facing {goal.facing}, while a standard "
        "turn just sets it down along the near edge."
    )
    if near == area:
        ending = f"It ends filling the square, facing {goal.facing}, as in a standard turn."
        overview = (
            "A square vehicle fills its own turning area, so both turns cover the same ground "
            f"and differ only by the wide turn’s {penalty} to hit."
        )
    return [
        ("Two ways to turn", overview),
        (
            "The front edge",
            "Both turns start from the front edge"
            + (", which lies ahead of the team." if team else " of the vehicle."),
        ),
        (
            "The outer corner",
            f"To turn {inner}, find the front {outer} corner, on the outside of the turn.",
        ),
        (
            "The square",
            f"From that corner a square grows ahead and to the {inner} until it is as long as "
            f"the vehicle: {feet} ft{team}.",
        ),
        ("The far corner", "The opposite corner of that square is where the vehicle is headed."),
        (
            "The swing",
            "Swinging through, it meets everything in the square: it rams what is solid or no "
            f"smaller than itself, and overruns the rest at {penalty}.",
        ),
        ("The final place", ending),
    ]


def _between(start: Point, goal: Point, part: float) -> Point:
    return start[0] + (goal[0] - start[0]) * part, start[1] + (goal[1] - start[1]) * part


def _diagram(bench: Bench, wide: bool) -> tuple[Diagram, Rect]:
    """The turn's diagram, with the squares that count for contacts."""
    leg, stride = bench.turning(wide)
    rig, pose, goal = leg.rig, leg.pose, stride.after.pose
    squares, left = Sweep.of(leg, stride).squares, bench.setup.turn == "left"

    start = RigPlacement.of(rig, pose)
    end = RigPlacement.of(rig, goal)._replace(angle=start.angle + (-90 if left else 90))
    halfway = RigPlacement(*((a + b) / 2 for a, b in zip(start, end, strict=True)))
    swinging = RigPlacement(*squares.centre, halfway.angle) if wide else halfway

    seen = rig.locate(pose, squares)
    outer, inner = (seen.x + seen.width, seen.x) if left else (seen.x, seen.x + seen.width)
    corner, far = point(rig, pose, outer, 0), point(rig, pose, inner, seen.height)
    front = [point(rig, pose, 0, 0), point(rig, pose, rig.width, 0)]
    marks: list[DiagramMark] = [
        AreaMark((OVERVIEW, *STEPS[SQUARE:]), squares, corner, SQUARE)
        if wide
        else LandingMark((OVERVIEW, SWING, END), squares),
        EdgeMark(STEPS[EDGE:SWING], front),
        LineLabelMark((EDGE,), front, "Front edge"),
    ]
    if wide:
        ahead, feet = point(rig, pose, outer, seen.height), f"{seen.height * FEET} ft"
        marks += [
            CornerMark(STEPS[CORNER:END], corner),
            LineLabelMark((CORNER,), [corner], "Outer corner"),
            LineLabelMark((SQUARE,), [ahead, corner], feet),
            LineLabelMark((OVERVIEW, SQUARE), [ahead, far], feet),
            ArrowMark((FAR_CORNER,), [corner, _between(corner, far, 0.93)]),
            CornerMark(STEPS[FAR_CORNER:], far),
            LineLabelMark((FAR_CORNER,), [far], "Far corner"),
        ]
    bend = (end.x, start.y) if pose.facing.vector[0] else (start.x, end.y)
    tip = _between(end[:2], rig.nose(goal).centre, 0.4)
    marks.append(ArrowMark((OVERVIEW, END), [rig.nose(pose).centre, bend, tip]))

    count = squares.width * squares.height
    diagram = Diagram(
        key="wide" if wide else "standard",
        title="Wide turn" if wide else "Standard turn",
        note=f"{'sweeps' if wide else 'lands on'} {count:,} square{'s' * (count > 1)}",
        placements=[{OVERVIEW: end, SWING: swinging, END: end}.get(step, start) for step in STEPS],
        verdicts=verdicts(bench.dry_run(leg), [stride]),
        judged=(OVERVIEW, SWING, END),
        idle=() if wide else STEPS[CORNER:SWING],
        marks=marks,
    )
    return diagram, squares
