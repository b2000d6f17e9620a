"""A pulling team: it shies from a ram, and it suffers in one."""

from dataclasses import replace as replace_leg

from wideturn.rules.collision.move import Move
from wideturn.rules.collision.targets import Sweep, must_ram
from wideturn.rules.combat.consequences import follow_changes
from wideturn.rules.combat.damage import Saved, bludgeoning, hurt
from wideturn.rules.combat.effects import set_condition
from wideturn.rules.combat.saves import saves
from wideturn.rules.driving.checks import drivers_modifier
from wideturn.rules.driving.steps import Stride
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Check
from wideturn.rules.engine.events import Attempt, Tried
from wideturn.rules.engine.happenings import Balked, ReinedIn, Swerved
from wideturn.rules.engine.questions import Choice, Option, Purpose, Topic
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.effect import SaveKind
from wideturn.rules.model.grid import FEET, SWERVES, TURNS
from wideturn.rules.model.parts import Aim, PartName
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.terms import Term

FORCE_DC = 30
FORCE, REIN_IN, REIN_IN_HARD = "force", "rein_in", "rein_in_hard"


def shies_from(move: Move, stride: Stride) -> list[Thing]:
    """What the team sees that this step would ram."""
    vehicle = move.vehicle
    if not vehicle.pullers or stride.step in TURNS:
        return []
    return [
        target
        for target in move.step_targets(Sweep.of(move.leg, stride))
        if must_ram(vehicle, target) and not move.play.board.hides(target)
    ]


def balk(move: Move, ahead: list[Stride]) -> list[Stride]:
    """The rest of the move, once the team has had its say about the next step."""
    feared = [t for t in shies_from(move, ahead[0]) if t.id not in move.balked_at]
    if not feared:
        return ahead
    play, at = move.play, ahead[0].before
    move.balked_at.update(target.id for target in feared)
    play.tell(Balked(Rule.BALK, move.start.id))
    steps = [stride.step for stride in ahead]

    # The team swerves even when a failed check would not let the driver.
    free = replace_leg(move.leg, may_swerve=True)
    swerves = {
        step.value: stride
        for step in SWERVES
        if (stride := free.attempt(at, step)) and not shies_from(move, stride)
    }
    left = move.leg.distance - at.spent * FEET
    most = 2 * move.vehicle.thrust
    reins = {REIN_IN: min(most, left), REIN_IN_HARD: min(most, max(left, move.vehicle.speed))}
    if reins[REIN_IN_HARD] == reins[REIN_IN]:
        del reins[REIN_IN_HARD]
    options = [
        Option(side, f"Swerve {side}", effect="Misses it, and drives on") for side in swerves
    ]
    # The horses may be past it already, with only the side of the rig still to swing into it.
    beside = ahead[0].step in SWERVES and _is_beside(move, ahead[0], feared[0])
    options += [_reining(move, value, feet, left, beside) for value, feet in reins.items()]
    prompt = f"The team balks at {feared[0].title}."
    if beside:
        prompt = f"The team balks: swerving {ahead[0].step} would sideswipe {feared[0].title}."

    choice = _choose(move, feared[0], prompt, options)
    if choice == FORCE:
        return ahead
    if choice in swerves:
        play.tell(Swerved(Rule.BALK, move.start.id, choice))
        return [swerves[choice], *move.leg.salvage(swerves[choice].after, steps[1:])]
    feet = reins[choice]
    play.change(move.vehicle, speed=max(move.vehicle.speed - feet, 0))
    play.tell(ReinedIn(Rule.BALK, move.start.id, move.vehicle.speed))
    move.leg = replace_leg(move.leg, distance=move.leg.distance - min(feet, left))
    return move.leg.salvage(at, steps)


def _is_beside(move: Move, stride: Stride, feared: Thing) -> bool:
    """Whether it is out of the rig's lane, and no further on than its leading edge."""
    rig = move.leg.rig
    seen = rig.locate(stride.before.pose, feared.rect)
    in_lane = seen.x < rig.width and seen.x + seen.width > 0
    return not in_lane and seen.y < 0 and seen.y + seen.height > -rig.length


def _reining(move: Move, value: str, feet: int, left: int, beside: bool) -> Option:
    speed = max(move.vehicle.speed - feet, 0)
    label = f"Rein in to a speed of {speed} ft" if speed else "Rein in to a stop"
    if feet < left:
        return Option(value, f"{label}, and still hit it", effect="Too fast to pull up in time")
    if beside:
        effect = "Ends this move beside it" if speed else "Stops beside it, and nobody is thrown"
        return Option(value, label, effect=effect)
    if speed:
        return Option(
            value, label, effect="Ends this move short of it, but still rolls at it next round"
        )
    return Option(value, label, effect="Stops short of it, and nobody is thrown")


def _choose(move: Move, feared: Thing, prompt: str, options: list[Option]) -> str:
    if move.driver is None:
        return options[0].value
    play, vehicle = move.play, move.vehicle
    bonus = drivers_modifier(move.driver, move.use_wisdom)
    if (skill := move.driver.handling) is not None:
        bonus = Term("Handling", skill), *bonus[1:]
    check = Check(bonus, (Term("Forcing a team", FORCE_DC),))
    effect = "Rams it; on a failure, choose again"
    forcing = Option(FORCE, f"Urge them into it (DC {FORCE_DC})", check.chance, effect)
    question = Choice(
        who=vehicle.id,
        about=(feared.id,),
        prompt=prompt,
        topic=Topic.BALK,
        options=tuple(options) if move.tried_forcing else (*options, forcing),
    )
    choice = play.ask(question)
    if choice != FORCE:
        return choice
    move.tried_forcing = True
    rolled = play.decide(play.d20(Purpose.FORCE, check, vehicle, "forcing the team"), anew=True)
    play.tell(Tried(Rule.BALK, move.driver.id, Attempt.FORCE_TEAM, rolled))
    return FORCE if rolled.success else _choose(move, feared, prompt, options)


def team_dc(speed: int) -> tuple[Term, ...]:
    return Term("Base", 10), Term(f"Speed {speed} ft", speed // 10)


def hurt_team(move: Move, target: Thing, share: int) -> None:
    play, vehicle = move.play, move.vehicle
    wound = bludgeoning(Term("The vehicle's share", share))
    for number in range(len(vehicle.pullers)):
        aim = Aim(PartName.PULLER, number)
        if (target.id, number) not in move.team_saves:
            made = saves(
                play,
                Rule.TEAM,
                vehicle,
                SaveKind.REFLEX,
                *team_dc(move.speed),
                aim=aim,
                why="in the collision",
            )
            move.team_saves[target.id, number] = made
        saved = move.team_saves[target.id, number]
        hurt(play, Rule.TEAM, vehicle, wound, aim=aim, saved=Saved(saved))
        if not saved:
            set_condition(play, vehicle, aim, Condition.PRONE, True)
    follow_changes(play)
