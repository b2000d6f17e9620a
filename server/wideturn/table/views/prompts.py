"""What the table is waiting for, and from whom."""

from typing import Any

from msgspec import Struct, field
from msgspec.structs import asdict

from wideturn.rules.collision.resting import Rest
from wideturn.rules.combat.foes import ship_ranges
from wideturn.rules.combat.upper_hand import FreeMove
from wideturn.rules.driving.actions import Action, Declaration
from wideturn.rules.driving.path import Path
from wideturn.rules.engine.questions import Choice, Option, Purpose, Question, Roll
from wideturn.rules.model.grid import Pose, Rect
from wideturn.rules.model.terms import total
from wideturn.rules.model.vehicle import Vehicle
from wideturn.rules.turn.initiative import Turn
from wideturn.rules.turn.rounds import able, actors, may_move
from wideturn.secrecy.known import Known
from wideturn.table.autopilot import played_by_hand
from wideturn.table.commands.deeds import may_take_back
from wideturn.table.log.phrases import signed
from wideturn.table.oracle import asked_seat
from wideturn.table.state import State
from wideturn.table.views.banks import BankOffers, bank_offers
from wideturn.table.views.cards import Hand, hand
from wideturn.table.views.offers import OfferView, Prospects, own_offers, prospects
from wideturn.table.views.plan import Plan, plan

_DC_NAMES = {Purpose.ATTACK: "AC", Purpose.MANEUVER: "CMD"}


class _Prompt(Struct, frozen=True, kw_only=True, tag_field="kind"):
    seats: list[str]
    """Whose it is to answer. None of them means the GM."""


class WaitPrompt(_Prompt, frozen=True, kw_only=True, tag="wait"):
    """All that players learn of a question or a turn that is the GM's secret."""


class _OpenPrompt(_Prompt, frozen=True, kw_only=True):
    key: str
    """Another for each thing that the table waits for."""
    subject: str


class ActionPrompt(_OpenPrompt, frozen=True, kw_only=True, tag="action"):
    hand: Hand | None
    offers: list[OfferView]
    """What else its driver can do."""
    ranges: dict[str, int]
    """For a ship under the naval rules, the feet to each of her foes', the nearest first."""
    banks: list[BankOffers]


class WalkPrompt(_OpenPrompt, frozen=True, kw_only=True, tag="walk"):
    walkers: list[str]
    walked: list[str]
    by_tactic: list[str]
    """For the GM: those who go on by their tactics once she ends the turn of the others."""
    prospects: dict[str, Prospects]
    parked: bool
    """Its vehicle has had its move, or sits this turn out."""
    banks: list[BankOffers]


class _Question(_OpenPrompt, frozen=True, kw_only=True):
    text: str


class RollPrompt(_Question, frozen=True, kw_only=True, tag="roll"):
    dice: str
    totals: tuple[int, int]
    bonus: int | None
    dc: int | None
    dc_name: str
    """What the rules call it for this roll: DC, AC or CMD."""
    may_take_back: bool


class PathPrompt(_Question, frozen=True, kw_only=True, tag="path"):
    plan: Plan
    success: bool | None


class ChoicePrompt(_Question, frozen=True, kw_only=True, tag="choice"):
    options: list[tuple[str, str]]
    effects: dict[str, str] = field(default_factory=dict)
    """What comes of an option, by its value."""
    hopeless: list[str] = field(default_factory=list)
    """The options that no roll can bring off."""
    places: list["PlaceOption"] = field(default_factory=list)
    """For a free move of the upper hand, where each option leads."""
    left: int = 0
    """How many free moves there are, with this one."""


class PlaceOption(Struct, frozen=True):
    pose: Pose
    rect: Rect


class RestPrompt(_Question, frozen=True, kw_only=True, tag="rest"):
    area: Rect
    places: list[PlaceOption]


Prompt = (
    WaitPrompt | ActionPrompt | WalkPrompt | RollPrompt | PathPrompt | ChoicePrompt | RestPrompt
)


def prompt(state: State, gm: bool) -> Prompt | None:
    return state.once(("prompt", gm), lambda: _prompt(state, state.known(gm), gm))


def _prompt(state: State, known: Known, gm: bool) -> Prompt | None:
    if state.question:
        question = known.question(state.question)
        return _question(state, known, question) if question else WaitPrompt(seats=[])
    if known.turn:
        return _turn(state, known, known.turn, gm)
    return WaitPrompt(seats=[]) if state.game.clock.turn else None


def _turn(state: State, known: Known, turn: Turn, gm: bool) -> Prompt:
    board, clock, vehicle = known.board, known.clock, turn.vehicle
    people = able(turn, clock) or actors(turn, clock)
    owners = (state.roster.owner(board, one) for one in ([vehicle] if vehicle else people))
    key, seats = str(state.marks.asked), list(dict.fromkeys(seat.id for seat in owners if seat))
    banks = bank_offers(known, state.roster, vehicle) if vehicle else []
    if vehicle and may_move(turn, clock):
        declared = Declaration(vehicle=vehicle.id, action=Action.UNCONTROLLED)
        cards = hand(board, clock, declared) if known.has_figures(vehicle.id) else None
        offers = [offer for one in people for offer in own_offers(known, one)]
        return ActionPrompt(
            key=key,
            seats=seats,
            subject=vehicle.id,
            hand=cards,
            offers=offers,
            banks=banks,
            ranges=ship_ranges(board, vehicle),
        )
    by_hand = played_by_hand(state.game, state.roster) if gm else []
    return WalkPrompt(
        key=key,
        seats=seats,
        subject=(people or turn.members)[0].id,
        walkers=[one.id for one in people],
        walked=[one.id for one in people if clock.has_begun(one.id)],
        by_tactic=[one.id for one in people if by_hand and one.id not in by_hand],
        prospects={one.id: prospects(known, one) for one in people},
        parked=vehicle is not None,
        banks=banks,
    )


def _question(state: State, known: Known, question: Question[Any]) -> Prompt:
    seat = asked_seat(state.roster, state.board, question)
    subject = question.vehicle if isinstance(question, Rest) else question.who or ""
    seats = [seat.id] if seat else []
    asked = asdict(
        _Question(key=str(state.marks.asked), seats=seats, subject=subject, text=question.prompt)
    )
    match question:
        case Roll(dice=dice, check=check):
            return RollPrompt(
                **asked,
                dice=str(dice),
                may_take_back=may_take_back(state),
                totals=(dice.totals[0], dice.totals[-1]),
                bonus=total(check.bonus) if check and check.bonus else None,
                dc=check.dc if check and check.against else None,
                dc_name="DC"
                if check and not check.naturals
                else _DC_NAMES.get(question.purpose, "DC"),
            )
        case Path():
            success = state.decision.success if state.decision else None
            return PathPrompt(**asked, plan=plan(state, known, question), success=success)
        case FreeMove(options=options) if options:
            rig = known.board.get(Vehicle, subject).rig
            places = [PlaceOption(pose, rig.rect(pose)) for pose in question.poses]
            named = [_option(known, one) for one in options]
            return ChoicePrompt(**asked, options=named, places=places, left=question.left)
        case Choice(options=options):
            told = known.board.options.odds
            return ChoicePrompt(
                **asked,
                options=[_option(known, one) for one in options],
                effects={one.value: words for one in options if (words := _effect(one))},
                hopeless=[one.value for one in options if told and one.chance == 0],
            )
    assert isinstance(question, Rest)
    rig = known.board.get(Vehicle, question.vehicle).rig
    places = [PlaceOption(pose, rig.rect(pose)) for pose in question.places]
    return RestPrompt(**asked, area=question.area, places=places)


def _option(known: Known, option: Option) -> tuple[str, str]:
    check = option.maneuver
    chance = check.chance if check and check.against else option.chance
    odds = chance is not None and known.board.options.odds
    return option.value, f"{option.label}: {chance:.0%}" if odds else option.label


def _effect(option: Option) -> str:
    if not (check := option.maneuver):
        return option.effect
    cmd = f"CMD {check.dc}" if check.against else "a secret CMD"
    roll = f"{signed(total(check.bonus))} against {cmd}"
    return ": ".join(filter(None, (roll, option.effect)))
