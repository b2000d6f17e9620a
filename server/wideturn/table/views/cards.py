"""The six action cards."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from wideturn.rules.driving import actions
from wideturn.rules.driving.actions import Action, Cost, Declaration
from wideturn.rules.driving.checks import troubles, why_undrivable
from wideturn.rules.driving.modes import as_driven, is_stowed, why_not_mode
from wideturn.rules.driving.wind import feels_wind, in_irons, top_speed
from wideturn.rules.model.anywhere import PIECES_KEPT, at_origin
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import FEET, Facing
from wideturn.rules.model.scene import Actor, Options, Setting
from wideturn.rules.model.terms import Term, total
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.model.vehicle import Propulsion, Travels, Vehicle
from wideturn.rules.planning import odds
from wideturn.rules.planning.approach import Rest, StoppingRoom
from wideturn.rules.turn.deeds import why_unpaid_drive
from wideturn.table.views.to_goal import outlook, stopping_room

_EFFECTS = {
    Action.ACCELERATE: ("Speeds up, may swerve", "Same speed, straight"),
    Action.DECELERATE: ("Slows, may swerve", "Same speed, may swerve"),
    Action.KEEP_GOING: ("May swerve", "Straight only"),
    Action.TURN: ("Turns once, may swerve", "No turn, may swerve"),
    Action.MAKE_WAY: (
        "Tricky sailing: your total is the DC of a foe’s next sailing check. May swerve",
        "Straight only",
    ),
    Action.REVERSE: ("Backs up, may swerve", "Stays put"),
    Action.UNCONTROLLED: ("Straight on", ""),
}
_GISTS = {Action.KEEP_GOING: "may swerve", Action.MAKE_WAY: "hinders a foe’s sailing"}


class Amount(Struct, omit_defaults=True):
    """One that the driver can choose, and what a success then leads to."""

    amount: int
    speed: int
    slides: bool
    altitude: int | None = None
    """That it reaches, if she wants to climb or dive."""
    turn_dc: int | None = None
    stopping: tuple[int, int] | None = None
    outlook: str | None = None
    """What comes of it: she can stop in her goal, crosses the line, or meets a wall."""
    then: str | None = None
    """What is then left, of the way to a wall or a finish."""
    trapped: bool = False
    """It runs into a wall, or past the last turn before one."""


class Card(Struct, omit_defaults=True):
    action: Action
    label: str
    cost: Cost
    why_not: str | None
    may_climb: bool
    objection: str | None = None
    """Why the driver's turn cannot pay for it. It can be done anyway."""
    dc: int | None = None
    against: tuple[Term, ...] = ()
    bonus: tuple[Term, ...] = ()
    takes_ten: bool = False
    chance: float | None = None
    choices: tuple[Amount, ...] = ()
    preferred: int | None = None
    """The amount to preselect, if it is not the greatest."""
    effects: tuple[str, str] | None = None
    gist: str | None = None
    """What tells it from the other cards that keep the speed."""
    hindrance: str | None = None
    """What makes its check harder than theirs."""
    openings: str | None = None
    """Of a Turn, unless both sides are open."""


class ModeOption(Struct):
    name: str
    why_not: str | None


class Heading(Struct):
    facing: Facing
    top_speed: int
    irons: bool


class Hand(Struct):
    cards: list[Card]
    modes: list[ModeOption]
    mode: str | None
    flies: bool
    headings: list[Heading]
    """In a current, or if only the wind drives it: ahead, and after a left and a right turn."""
    on_foot: bool
    """It cannot be driven, or a foe is at hand, so its driver may rather take a turn of her own."""
    troubles: list[str]
    """What makes every check harder than in a sound one of its kind."""
    ahead: str | None = None
    """What lies straight ahead, and how far."""
    tip: str | None = None
    """How to ram, while a foe's ship is near."""


def driven(board: Board, declared: Declaration) -> Vehicle:
    return as_driven(board, board.get(Vehicle, declared.vehicle), declared.mode)


def hand(board: Board, clock: TurnState, declared: Declaration) -> Hand:
    """The cards for these settings. The declaration's own action and amount play no part."""
    vehicle = board.get(Vehicle, declared.vehicle)
    driver = [board.get(Creature, vehicle.driver)] if vehicle.driver else []
    pieces: list[Actor] = [vehicle, *driver]
    found = _hand(declared, board.options, *map(at_origin, pieces))

    def priced(card: Card) -> Card:
        objection = why_unpaid_drive(board, clock, replace(declared, action=card.action))
        return replace(card, objection=objection) if objection and not card.why_not else card

    if any(one.hindrances or clock.has_begun(one.id) for one in driver):
        found = replace(found, cards=[*map(priced, found.cards)])
    if not found.on_foot and any(_has_a_foe_at_hand(board, vehicle, one) for one in driver):
        found = replace(found, on_foot=True)
    if room := stopping_room(board, vehicle):
        vehicle = driven(board, declared)
        found = replace(found, cards=[_aimed(board, vehicle, room, one) for one in found.cards])
    return found


def _has_a_foe_at_hand(board: Board, vehicle: Vehicle, driver: Creature) -> bool:
    """On her deck or in her reach; or, while it stands still, a move away."""
    feet = max(driver.reach, FEET) + (0 if vehicle.speed else driver.speed_now)
    near = (*board.aboard(vehicle), *board.around(driver.rect.grown(feet // FEET)))
    return driver.can_act and any(
        isinstance(one, Creature) and one.is_foe_of(driver) and one.hp >= 0 and not board.hides(one)
        for one in near
    )


def _aimed(board: Board, vehicle: Vehicle, room: StoppingRoom, card: Card) -> Card:
    if card.action not in (Action.ACCELERATE, Action.DECELERATE, Action.KEEP_GOING):
        return card
    choices, preferred = [], None
    for one in card.choices:
        if one.speed or one.slides:
            rest = room.rest(board, vehicle, one.speed)
            preferred = one.amount if rest is Rest.INSIDE else preferred
            one = replace(one, outlook=outlook(room, one.speed, rest))
        choices.append(one)
    return replace(card, choices=tuple(choices), preferred=preferred)


@lru_cache(PIECES_KEPT // 4)
def _hand(declared: Declaration, options: Options, *pieces: Vehicle | Creature) -> Hand:
    """No card depends on where the vehicle is."""
    board = Board(Setting(options=options), {piece.id: piece for piece in pieces})
    vehicle, own = driven(board, declared), board.get(Vehicle, declared.vehicle)
    return Hand(
        cards=[
            _card(board, vehicle, replace(declared, action=action, amount=None))
            for action in map(Action, vehicle.variant.actions)
        ],
        modes=[ModeOption(mode.name, why_not_mode(board, own, mode)) for mode in own.modes],
        mode=vehicle.mode.name if vehicle.mode else None,
        flies=vehicle.travels is Travels.AIR,
        headings=[
            Heading(way, top_speed(board, vehicle, way), in_irons(board, vehicle, way))
            for way in (vehicle.facing, vehicle.facing.left, vehicle.facing.right)
            if feels_wind(board, vehicle) or vehicle.current
        ],
        on_foot=bool(why_undrivable(board, vehicle) or (vehicle.grapples and not vehicle.speed))
        and any(isinstance(piece, Creature) and piece.can_act for piece in pieces),
        troubles=_troubles(board, vehicle) + _silenced(vehicle),
    )


def _troubles(board: Board, vehicle: Vehicle) -> list[str]:
    found = troubles(vehicle)
    if not found or vehicle.moved_by(Propulsion.MAGIC) or why_undrivable(board, vehicle):
        return []
    sound = replace(vehicle, crew=vehicle.crew_needed, hp=vehicle.max_hp, conditions=())
    # Sails with oars is the pilot's own choice, so she must see its price.
    by_design = () if vehicle.variant.sails_and_oars else troubles(sound)
    return [f"{one.label} {_harder(vehicle, one.value)}" for one in found if one not in by_design]


def _silenced(vehicle: Vehicle) -> list[str]:
    """A phone has no room for greyed banks beside the cards."""
    stows = any(is_stowed(vehicle, bank) for bank in vehicle.banks)
    return ["no broadsides under oars"] if stows else []


def _harder(vehicle: Vehicle, by: int) -> str:
    return f"−{by}" if vehicle.variant.hinders_roll else f"+{by} DC"


def _card(board: Board, vehicle: Vehicle, declared: Declaration) -> Card:
    action = declared.action
    cost = actions.cost(action, board.driver(vehicle), vehicle)
    why_not = actions.why_not(board, vehicle, action)
    card = Card(action, action.name_for(vehicle), cost, why_not, action.may_climb)
    if why_not:
        return card
    if check := actions.check_for(board, vehicle, declared):
        card.dc, card.against, card.bonus = check.dc, check.against, check.bonus
        card.takes_ten = actions.ten_is_enough(board, check)
        if board.options.odds:
            chance = 1 if card.takes_ten else check.chance
            card.chance = chance if declared.verdict is None else float(declared.verdict)
    amounts = actions.amounts(board, vehicle, action) or [0]
    card.choices = tuple([_amount(board, vehicle, declared, feet) for feet in amounts])
    card.effects = _EFFECTS[action]
    if action is Action.TURN:
        card.gist = _kind_of_turn(board, vehicle)
        if check and (fast := set(troubles(vehicle, vehicle.speed)) - set(troubles(vehicle))):
            card.hindrance = f"fast: {_harder(vehicle, total(tuple(fast)))}"
    elif card.choices[0].speed == vehicle.speed:
        card.gist = _GISTS.get(action)
    elif action is Action.UNCONTROLLED and not (card.choices[0].speed or card.choices[0].slides):
        card.gist = "stops dead"
    return card


def _kind_of_turn(board: Board, vehicle: Vehicle) -> str | None:
    if board.options.wide_turns:
        return "wide turn"
    return None if vehicle.berth else "standard turn"


def _amount(board: Board, vehicle: Vehicle, declared: Declaration, feet: int) -> Amount:
    outcome = actions.outcome(vehicle, declared.action, feet, True, in_irons(board, vehicle))
    amount = Amount(feet, outcome.speed, outcome.slides)
    if declared.altitude is not None:
        distance = outcome.distance if declared.action.may_climb else 0
        _, amount.altitude = actions.flight(vehicle, declared, distance)
    if board.options.odds and outcome.speed and feet:
        if not vehicle.moved_by(Propulsion.MAGIC):
            amount.turn_dc = odds.turn_dc(board, vehicle, outcome.speed)
        amount.stopping = odds.stopping_distance(board, vehicle, outcome.speed)
    return amount
