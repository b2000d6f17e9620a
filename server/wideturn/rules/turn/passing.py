"""A move past foes: where it gives them an opening, and how she denies them one."""

from collections.abc import Iterator
from enum import auto
from functools import reduce

from msgspec.structs import replace

from wideturn.rules.combat.defences import creature_cmd
from wideturn.rules.combat.saves import acrobatics
from wideturn.rules.engine.book import Citation
from wideturn.rules.engine.citations import cite
from wideturn.rules.engine.dice import Check
from wideturn.rules.engine.events import Attempt, Tried
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.fields import Word, first_reason
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.terms import terms
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.turn.openings import BY_MOVING, interrupt, is_open_to, on_guard
from wideturn.rules.turn.way import Way

WITHDRAW = cite(
    "withdraw",
    Citation(
        "Withdrawing",
        "Core Rulebook, chapter 8, Withdraw",
        "For her whole turn she moves up to twice her speed, and nobody strikes at her as she "
        "leaves the square that she starts in. Other squares are as risky as ever. The blind "
        "cannot withdraw.",
        "A move that takes her whole turn anyway is a withdrawal. So is a mount’s first move of "
        "a turn, up to twice its speed.",
    ),
)
TUMBLE = cite(
    "tumble",
    Citation(
        "Tumbling",
        "Core Rulebook, Skills: Acrobatics",
        "At half speed, an Acrobatics check against a foe’s CMD denies him his attack of "
        "opportunity. Each further foe adds 2 to the DC. To go through his square adds 5, and "
        "if she fails that check, her move ends.",
        "She tumbles on foot and on one floor. Armour that slows her is left to the GM.",
    ),
)
_EACH_FURTHER_FOE, _THROUGH = 2, 5

Threats = dict[Rect, list[Creature]]
"""The squares that she leaves, each with the foes who strike as she does."""


class Care(Word):
    WITHDRAW = auto()
    TUMBLE = auto()


def threats_along(board: Board, clock: TurnState, way: Way, safe_start: bool = False) -> Threats:
    """As far as she can tell. A foe has one chance at her moves in a turn, and takes the first."""
    her = board.rider_of(way.mover) or way.mover
    foes = on_guard(board, clock, her, way.start.joined(way.end))
    if not (foes := [one for one in foes if (one.id, her.id) not in clock.openings]):
        return {}
    left = list(_places_left(board, way))[safe_start:]
    within = reduce(Rect.joined, (place for place, _ in left), way.start)
    foes = [one for one in foes if board.space(one).grown(_squares(one)).overlaps(within)]
    found: Threats = {}
    for place, there in left:
        if near := [one for one in foes if is_open_to(board, one, there)]:
            found[place], foes = near, [one for one in foes if one not in near]
    return found


def _squares(foe: Creature) -> int:
    """The most that she might reach."""
    weapon = foe.ready_melee
    return max(foe.reach, (weapon and weapon.reach) or 0) // FEET + foe.rect.width + 1


def _places_left(board: Board, way: Way) -> Iterator[tuple[Rect, Creature]]:
    """Each with her as she is there."""
    mover, start, leap, end, flight = way
    if start == end and not (leap or flight):
        return
    yield start, mover
    first, *rest = way.footpaths(board)
    if flight:
        height = board.altitude(mover) + flight.climb(board, end)
        mover = replace(mover, aboard=None, altitude=height)
    stages = [(mover, [one.place for one in first.steps if one.place != start])]
    if leap:
        landed = replace(mover, aboard=way.aboard, mount=None)
        stages.append((landed, [leap.end, *(one.place for one in rest[0].steps)]))
    for there, places in stages:
        for place in dict.fromkeys(places):
            if place != end:
                yield place, replace(there, x=place.x, y=place.y)


def with_barrier(board: Board, way: Way, threats: Threats) -> Threats:
    """A tumble through a foe's square takes a check, even if he has no blow to strike."""
    foe = way.barred_by(board)
    if not foe or any(foe in foes for foes in threats.values()):
        return threats
    places = (place for place, _ in _places_left(board, way))
    beside = next((one for one in places if one.grown(1).overlaps(foe.rect)), way.start)
    return threats | {beside: [*threats.get(beside, ()), foe]}


def why_not_take_care(care: Care, clock: TurnState, creature: Creature, way: Way) -> str | None:
    spent, tumbles = clock.spent_by(creature.id), care is Care.TUMBLE
    begun = spent.feet or spent.standard or spent.move or spent.attacks or spent.readied
    return first_reason(
        (creature.mount or creature.prone, f"{creature.title} is not on her feet"),
        (tumbles and (way.leap or way.flight), "A tumble is on one floor"),
        (begun and not tumbles, "A withdrawal takes her whole turn"),
    )


def tumble_check(
    clock: TurnState, tumbler: Creature, foe: Creature, through: bool, sooner: int = 0
) -> Check:
    """`sooner` is how many she has yet to pass before him."""
    passed = sooner + sum(target == tumbler.id and one != foe.id for one, target in clock.openings)
    harder = terms(
        ("Further foes", _EACH_FURTHER_FOE * passed, passed),
        ("Through a foe’s square", _THROUGH, through),
    )
    return Check(acrobatics(tumbler), creature_cmd(foe) + harder)


class Passage:
    """One move as it is played."""

    def __init__(self, play: Play, way: Way, threats: Threats, tumbles: bool = False) -> None:
        self.play, self.threats, self.tumbles = play, dict(threats), tumbles
        self.mover, self.her = way.mover, play.board.rider_of(way.mover) or way.mover
        self.barrier = way.barred_by(play.board) if tumbles else None

    def leave(self, place: Rect) -> bool:
        """She stands there. Whether she is fit to go on, once her foes have had their chance."""
        play, her = self.play, self.her
        if not (foes := self.threats.pop(place, None)):
            return True
        foes = [one for one in foes if not self._gets_by(one)]
        interrupt(play, her, foes, BY_MOVING)
        stopped = self.barrier in foes or play.now(her).fallen
        return play.now(her).can_act and play.now(self.mover).can_act and not stopped

    def _gets_by(self, foe: Creature) -> bool:
        play, her = self.play, self.play.now(self.her)
        play.clock = replace(play.clock, openings=(*play.clock.openings, (foe.id, her.id)))
        if not self.tumbles:
            return False
        check = tumble_check(play.clock, her, foe, foe == self.barrier)
        rolled = play.d20(Purpose.CHECK, check, her, f"the tumble past {foe.title}", foe)
        rolled = play.decide(rolled, anew=True)
        return play.tell(Tried(TUMBLE, her.id, Attempt.TUMBLE, rolled, foe.id)).success
