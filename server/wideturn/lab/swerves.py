"""The second tab: swerves beside the inertia slide."""

from dataclasses import replace as replace_fields

from msgspec.structs import asdict, replace

from wideturn.lab.bench import VEHICLE, Bench
from wideturn.lab.diagram import (
    OVERVIEW,
    STEPS,
    ContactOdds,
    Diagram,
    RigPlacement,
    Walkthrough,
    verdicts,
)
from wideturn.lab.marks import DiagramMark, SquaresLabelMark, SquaresMark, TrackMark
from wideturn.rules.driving import actions
from wideturn.rules.driving.actions import Action, Declaration
from wideturn.rules.driving.steps import Leg, Stride
from wideturn.rules.model.grid import FEET, SWERVES, Step
from wideturn.rules.planning import odds
from wideturn.rules.planning.reach import Reach
from wideturn.table.views.plan import lit_squares

STRAIGHT, SWERVE, SECOND_SWERVE, REACH, SLIDE, SLIDE_REACH = STEPS[1:]


def lesson(bench: Bench) -> Walkthrough:
    leg, side = bench.leg(Action.KEEP_GOING), Step(bench.setup.turn)
    strides = leg.salvage(leg.start, (Step.STRAIGHT, side, side))
    vehicle = bench.vehicle
    slowed = replace(vehicle, speed=min(vehicle.speed, vehicle.thrust))
    braking = Declaration(vehicle=VEHICLE, action=Action.DECELERATE)
    stop = odds.prospect(bench.board(), slowed, braking, success=True)
    diagrams = _swerves(bench, leg, strides), _slide(bench, stop)
    marks = (mark for diagram in diagrams for mark in diagram.marks)
    lit = [rect for mark in marks if isinstance(mark, SquaresMark) for rect in mark.rects]
    title = f"{vehicle.name} at {vehicle.speed} ft"
    return Walkthrough(title, _walk(leg, strides, stop), diagrams, [vehicle.rect, *lit])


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


def _lit(steps: tuple[int, ...], leg: Leg) -> list[DiagramMark]:
    lit = reversed(asdict(lit_squares(Reach(leg))).items())
    return [SquaresMark(steps, kind, rects) for kind, rects in lit if rects is not None]


def _swerves(bench: Bench, leg: Leg, strides: list[Stride]) -> Diagram:
    rig = leg.rig
    poses = [stride.after.pose for stride in strides]
    shown = {STRAIGHT: 0, SWERVE: 1, SECOND_SWERVE: 2}
    whole = (OVERVIEW, *STEPS[REACH:])
    marks = _lit(whole, leg)
    for step, stride in zip(shown, strides, strict=False):
        nose = rig.nose(stride.after.pose)
        kind = "diagonal" if stride.step in SWERVES else "forward"
        feet = (stride.after.spent - stride.before.spent) * FEET
        marks.append(SquaresMark(STEPS[step:REACH], kind, [nose]))
        marks.append(SquaresLabelMark(STEPS[step:REACH], nose, f"{feet} ft"))
    marks.append(TrackMark(whole, [rig.nose(pose).centre for pose in (leg.pose, *poses)]))
    return Diagram(
        key="swerves",
        title="Swerves",
        note=f"at a speed of {leg.distance} ft",
        placements=[
            RigPlacement.of(rig, poses[min(shown.get(step, -1), len(poses) - 1)]) for step in STEPS
        ],
        verdicts=verdicts(bench.dry_run(leg), strides),
        judged=(OVERVIEW, REACH),
        idle=STEPS[SLIDE:],
        marks=marks,
    )


def _slide(bench: Bench, stop: odds.Prospect) -> Diagram:
    rig, met, shown = stop.leg.rig, dict[str, ContactOdds](), (OVERVIEW, SLIDE)
    labels = []
    for slide in stop.slides:
        leg = replace_fields(stop.leg, distance=slide.feet)
        strides = leg.follow(())
        nose = rig.nose(strides[-1].after.pose)
        labels.append(SquaresLabelMark(shown, nose, f"{slide.feet} ft"))
        for id, verdict in verdicts(bench.dry_run(leg), strides).items():
            first = met.get(id, verdict)
            met[id] = replace(first, reached=(first.reached or 0) + slide.chance)
    start = RigPlacement.of(rig, stop.leg.pose)
    end = RigPlacement.of(rig, stop.leg.follow(())[-1].after.pose)
    lengths = [slide.feet for slide in stop.slides]
    return Diagram(
        key="slide",
        title="Inertia slide",
        note=f"{min(lengths)} to {max(lengths)} ft after a stop",
        placements=[end if step == SLIDE_REACH else start for step in STEPS],
        verdicts=met,
        judged=shown,
        idle=STEPS[STRAIGHT:SLIDE],
        marks=[
            SquaresMark(shown, "slide", [label.rect for label in labels]),
            *labels,
            *_lit((SLIDE_REACH,), stop.leg),
        ],
    )
