"""Pushing something smaller out of the way, and whoever stands behind it."""

from collections.abc import Iterable

from wideturn.rules.collision.aftermath import settle
from wideturn.rules.collision.maneuver import DECISIVE, Smaller, attempt
from wideturn.rules.collision.move import Move
from wideturn.rules.collision.ram import ramming_dice
from wideturn.rules.collision.targets import targets_for
from wideturn.rules.combat.aboard import cast_off
from wideturn.rules.combat.damage import bludgeoning, hurt
from wideturn.rules.combat.hazards import land
from wideturn.rules.driving.ground import wrong_ground
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.events import Maneuver, Met, Shift, Shifted
from wideturn.rules.engine.questions import NO, YES, Choice, Option, Purpose, Topic
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import FEET, Facing
from wideturn.rules.model.scene import Thing
from wideturn.rules.model.space import blocks
from wideturn.rules.model.terms import Term
from wideturn.rules.model.vehicle import Vehicle

AHEAD, LEFT, RIGHT = "ahead", "left", "right"
MAX_CHAIN = 10
"""The helpless never resist, so without a limit one push could shift a whole crowd."""


def push_squares(margin: int | None) -> int:
    return 0 if margin is None else 1 + margin // 5


def bull_rush(move: Move, target: Smaller, wide: bool) -> None:
    play = move.play
    met = attempt(move, target, Maneuver.BULL_RUSH, wide)
    if met.margin is None:
        return
    _push(move, met, target, _direction(move, target), wide)
    settle(play, move.start)
    if met.margin >= DECISIVE and _deals_damage(move, target):
        target, dice = play.now(target), ramming_dice(move.start)
        prompt = f"the damage to {target.title}"
        damage = play.roll(Purpose.DAMAGE, dice, move.start, prompt, target)
        with play.because(met):
            hurt(play, Rule.BULL_RUSH, target, bludgeoning(Term(str(dice), damage)), dice=dice)
        settle(play, move.start)


def _push(move: Move, met: Met, first: Smaller, toward: Facing, wide: bool) -> None:
    """Square by square. A creature in the way joins the chain if it, too, can be bull rushed."""
    play, (dx, dy) = move.play, toward.vector
    chain: dict[str, Smaller] = {first.id: first}
    rushes, squares, gone = {first.id: met}, push_squares(met.margin), 0
    in_the_way = _ahead_of(move, [first], toward)
    while gone < squares:
        in_the_way = {id: thing for id, thing in in_the_way.items() if id not in chain}
        creatures = [thing for thing in in_the_way.values() if isinstance(thing, Creature)]
        if len(creatures) < len(in_the_way) or len(chain) + len(creatures) > MAX_CHAIN:
            break
        if creatures:
            met = attempt(move, creatures[0], Maneuver.BULL_RUSH, wide, chained=len(chain))
            squares = min(squares, gone + push_squares(met.margin))
            chain[met.target], rushes[met.target] = creatures[0], met
            in_the_way |= _ahead_of(move, creatures[:1], toward)
            continue
        if isinstance(first, Vehicle):
            ahead = play.now(first).rect.moved(dx, dy)
            if wrong_ground(play.board.setting, first, ahead):
                break
        for pushed in map(play.now, chain.values()):
            if isinstance(pushed, Vehicle):
                play.carry(pushed, pushed.pose.moved(dx, dy))
            else:
                play.change(pushed, x=pushed.x + dx, y=pushed.y + dy)
        gone += 1
        in_the_way = _ahead_of(move, chain.values(), toward)
    for before in chain.values():
        after = play.now(before)
        feet = (abs(after.x - before.x) + abs(after.y - before.y)) * FEET
        if feet or before is first:
            with play.because(rushes[after.id]):
                play.tell(Shifted(Rule.BULL_RUSH, after.id, Shift.PUSHED, after.rect, feet))
        if feet and isinstance(after, Vehicle):
            cast_off(play, after, *after.lashed_to)
        land(play, after, before.rect)


def _ahead_of(move: Move, pushed: Iterable[Smaller], toward: Facing) -> dict[str, Thing]:
    return {
        thing.id: thing
        for rect in (move.play.now(body).rect for body in pushed)
        for thing in targets_for(move.vehicle, move.play.board.around(rect.grown(1)))
        if blocks(thing, rect, *toward.vector)
    }


def _direction(move: Move, target: Smaller) -> Facing:
    vehicle = move.vehicle
    pose = move.turning_to or vehicle.pose
    heading = move.leg.heading(pose.facing)
    ways = {AHEAD: heading, LEFT: heading.left, RIGHT: heading.right}
    (x, y), (tx, ty) = vehicle.rig.rect(pose).centre, target.rect.centre
    rx, ry = heading.right.vector
    nearer, farther = (RIGHT, LEFT) if (tx - x) * rx + (ty - y) * ry > 0 else (LEFT, RIGHT)
    order = nearer, AHEAD, farther
    question = Choice(
        who=vehicle.id,
        about=(target.id,),
        prompt=f"Which way is {target.title} pushed?",
        topic=Topic.PUSH,
        options=tuple(Option(way, f"{way.capitalize()} ({ways[way]})") for way in order),
    )
    return ways[move.play.ask(question)]


def _deals_damage(move: Move, target: Smaller) -> bool:
    question = Choice(
        who=move.start.id,
        about=(target.id,),
        prompt=f"Does the push also hurt {target.title}?",
        topic=Topic.PUSH_DAMAGE,
        options=(Option(NO, "Only push"), Option(YES, f"Deal {ramming_dice(move.start)}")),
    )
    return move.play.ask(question) == YES
