"""The second tab: swerves beside the inertia slide."""

from dataclasses import replace as replace_fields

from msgspec.structs import replace

from wideturn.lab.bench import VEHICLE, Bench
from wideturn.lab.diagram import OVERVIEW, STEPS, Diagram, Lesson, Placement, View, verdicts
from wideturn.rules.driving import actions
from wideturn.rules.driving.actions import Action, Declaration
from wideturn.rules.driving.steps import SWERVES, Leg, Step, Stride
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.planning import odds
from wideturn.rules.planning.reach import Reach
from wideturn.table.views.plan import lit_squares

STRAIGHT, SWERVE, SECOND_SWERVE, REACH, SLIDE, SLIDE_REACH = STEPS[1:]


def lesson(bench: Bench) -> Lesson:
    leg, side = bench.leg(Action.KEEP_GOING), Step(bench.setup.turn)
    strides = leg.salvage(leg.start, (Step.STRAIGHT, side, side))
    vehicle = bench.vehicle
    slowed = replace(vehicle, speed=min(vehicle.speed, vehicle.thrust))
    braking = Declaration(vehicle=VEHICLE, action=Action.DECELERATE)
    stop = odds.prospect(bench.board(), slowed, braking, success=True)
    diagrams = _swerves(bench, leg, strides), _slide(bench, stop)
    lit = [rect for one in diagrams for mark in one.marks for rect in mark.get("rects", ())]
    title = f"{vehicle.name} at {vehicle.speed} ft"
    return Lesson(title, _walk(leg, strides, stop), diagrams, [vehicle.rect, *lit])


def _walk(leg: Leg, strides: list[Stride], stop: odds.Prospect) -> list[tuple[str, str]]:
    straight, first, second = (
        leg.base_cost(step, odd) * FEET
        for step, odd in ((Step.STRAIGHT, False), (Step.LEFT, False), (Step.LEFT, True))
    )
    swerves = sum(stride.step in SWERVES for stride in strides)
    barred = ", but here it lacks the distance or a solid corner bars it"
    return [
        (
            "Between turns",
            "Without turning, a vehicle can still swerve to either side, and when it brakes it "
            "slides a little before it comes to rest.",
        ),
        (
            "Straight ahead",
            f"A vehicle must move its whole speed, here {leg.distance} ft, and each square "
            f"straight ahead costs {straight} ft.",
        ),
        (
            "A swerve",
            f"A swerve takes it one square forward and one to the side for {first} ft, with its "
            f"facing unchanged{barred * (swerves < 1)}.",
        ),
        (
            "The second swerve",
            f"Every second swerve costs {second} ft instead{barred * (swerves < 2)}.",
        ),
        (
            "Where it can end",
            "Once the distance is spent, its front edge can be on any of the lit squares.",
        ),
        (
            "The inertia slide",
            f"When Decelerate brings its speed to 0, it still slides {actions.SLIDE_DIE} × {FEET} "
            "ft, and meets whatever is in the way.",
        ),
        (
            "Steering the slide",
            "The driver may swerve in a slide too, so the longest one, "
            f"{stop.leg.distance} ft, can end on any of these squares.",
        ),
    ]


def _swerves(bench: Bench, leg: Leg, strides: list[Stride]) -> Diagram:
    rig = leg.rig
    poses = [stride.after.pose for stride in strides]
    shown = {STRAIGHT: 0, SWERVE: 1, SECOND_SWERVE: 2}
    diagram = Diagram(
        "swerves",
        "Swerves",
        f"at a speed of {leg.distance} ft",
        [Placement.of(rig, poses[min(shown.get(step, -1), len(poses) - 1)]) for step in STEPS],
        verdicts(bench.dry_run(leg), strides),
        [OVERVIEW, REACH],
        list(STEPS[SLIDE:]),
    )
    whole = (OVERVIEW, *STEPS[REACH:])
    for kind, rects in lit_squares(Reach(leg)).items():
        diagram.mark("squares", whole, kind=kind, rects=rects)
    for step, stride in zip(shown, strides, strict=False):
        nose = rig.nose(stride.after.pose)
        kind = "diagonal" if stride.step in SWERVES else "forward"
        diagram.mark("squares", STEPS[step:REACH], kind=kind, rects=[nose])
        feet = (stride.after.spent - stride.before.spent) * FEET
        diagram.mark("label", STEPS[step:REACH], beside=nose, text=f"{feet} ft")
    diagram.mark("track", whole, line=[rig.nose(pose).centre for pose in (leg.pose, *poses)])
    return diagram


def _slide(bench: Bench, stop: odds.Prospect) -> Diagram:
    rig, met = stop.leg.rig, dict[str, View]()
    noses: dict[int, Rect] = {}
    for slide in stop.slides:
        leg = replace_fields(stop.leg, distance=slide.feet)
        strides = leg.follow(())
        noses[slide.feet] = rig.nose(strides[-1].after.pose)
        for id, verdict in verdicts(bench.dry_run(leg), strides).items():
            met.setdefault(id, verdict | {"reached": 0})["reached"] += slide.chance
    start, end = (
        Placement.of(rig, stop.leg.pose),
        Placement.of(rig, stop.leg.follow(())[-1].after.pose),
    )
    diagram = Diagram(
        "slide",
        "Inertia slide",
        f"{min(noses)} to {max(noses)} ft after a stop",
        [end if step == SLIDE_REACH else start for step in STEPS],
        met,
        [OVERVIEW, SLIDE],
        list(STEPS[STRAIGHT:SLIDE]),
    )
    diagram.mark("squares", (OVERVIEW, SLIDE), kind="slide", rects=list(noses.values()))
    for feet, nose in noses.items():
        diagram.mark("label", (OVERVIEW, SLIDE), beside=nose, text=f"{feet} ft")
    for kind, rects in lit_squares(Reach(stop.leg)).items():
        diagram.mark("squares", [SLIDE_REACH], kind=kind, rects=rects)
    return diagram
