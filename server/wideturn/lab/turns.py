"""The first tab: the standard turn beside the wide one."""

from wideturn.lab.bench import Bench
from wideturn.lab.diagram import OVERVIEW, STEPS, Diagram, Lesson, Placement, Point, point, verdicts
from wideturn.rules.collision.maneuver import WIDE_TURN_PENALTY
from wideturn.rules.collision.targets import Sweep
from wideturn.rules.model.grid import FEET, Rect

EDGE, CORNER, SQUARE, FAR_CORNER, SWING, END = STEPS[1:]


def lesson(bench: Bench) -> Lesson:
    (standard, near), (wide, area) = _diagram(bench, wide=False), _diagram(bench, wide=True)
    title = f"{bench.vehicle.name} turning {bench.setup.turn}"
    return Lesson(
        title, _walk(bench, near, area), (standard, wide), [bench.vehicle.rect, near, area]
    )


def _walk(bench: Bench, near: Rect, area: Rect) -> list[tuple[str, str]]:
    vehicle, inner = bench.vehicle, bench.setup.turn
    outer = "right" if inner == "left" else "left"
    feet, goal = area.width * FEET, bench.turning(wide=True)[1].after.pose
    team = ", team included" * bool(vehicle.team_length)
    penalty = f"−{-WIDE_TURN_PENALTY}"
    overview = (
        "A standard turn hits only what it lands on, but a wide turn sweeps a whole square "
        "ahead of the vehicle and hits everything in it."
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
    """With the squares that count for contacts."""
    leg, stride = bench.turning(wide)
    rig, pose, goal = leg.rig, leg.pose, stride.after.pose
    squares, left = Sweep.of(leg, stride).squares, bench.setup.turn == "left"

    start = Placement.of(rig, pose)
    end = Placement.of(rig, goal)._replace(angle=start.angle + (-90 if left else 90))
    halfway = Placement(*((a + b) / 2 for a, b in zip(start, end, strict=True)))
    swinging = Placement(*squares.centre, halfway.angle) if wide else halfway
    count = squares.width * squares.height
    diagram = Diagram(
        "wide" if wide else "standard",
        "Wide turn" if wide else "Standard turn",
        f"{'sweeps' if wide else 'lands on'} {count:,} square{'s' * (count > 1)}",
        [{OVERVIEW: end, SWING: swinging, END: end}.get(step, start) for step in STEPS],
        verdicts(bench.dry_run(leg), [stride]),
        [OVERVIEW, SWING, END],
        [] if wide else list(STEPS[CORNER:SWING]),
    )

    seen = rig.locate(pose, squares)
    outer, inner = (seen.x + seen.width, seen.x) if left else (seen.x, seen.x + seen.width)
    corner = point(rig, pose, outer, 0)
    front = [point(rig, pose, 0, 0), point(rig, pose, rig.width, 0)]
    if wide:
        built = (OVERVIEW, *STEPS[SQUARE:])
        diagram.mark("area", built, rect=squares, at=corner, first=SQUARE)
    else:
        diagram.mark("landing", (OVERVIEW, SWING, END), rect=squares)
    diagram.mark("edge", STEPS[EDGE:SWING], line=front)
    diagram.mark("label", [EDGE], line=front, text="Front edge")
    if wide:
        far = point(rig, pose, inner, seen.height)
        side = [point(rig, pose, outer, seen.height), corner]
        diagram.mark("corner", STEPS[CORNER:END], at=corner)
        diagram.mark("label", [CORNER], line=[corner], text="Outer corner")
        for line in (side, [side[0], far]):
            diagram.mark("label", [SQUARE], line=line, text=f"{seen.height * FEET} ft")
        diagram.mark("arrow", [FAR_CORNER], line=[corner, _between(corner, far, 0.93)])
        diagram.mark("corner", STEPS[FAR_CORNER:], at=far)
        diagram.mark("label", [FAR_CORNER], line=[far], text="Far corner")
        diagram.mark("label", [OVERVIEW], line=[side[0], far], text=f"{seen.height * FEET} ft")
    bend = (end.x, start.y) if pose.facing.vector[0] else (start.x, end.y)
    tip = _between(end[:2], rig.nose(goal).centre, 0.4)
    diagram.mark("arrow", (OVERVIEW, END), line=[rig.nose(pose).centre, bend, tip])
    return diagram, squares
