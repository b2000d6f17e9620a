"""What the button for each act says."""

from collections.abc import Callable
from typing import Any

from wideturn.rules.combat.aboard import decks_at
from wideturn.rules.combat.attacks import WHEELS_PENALTY, price_of_more, squares_of
from wideturn.rules.combat.broadsides import (
    broadside_damage,
    is_broadside,
    must_swivel,
    off_the_end,
)
from wideturn.rules.combat.damage import hardness, part_name, part_of, victim_of
from wideturn.rules.combat.striking import sneak_dice
from wideturn.rules.model.attack import more_damage, read_damage
from wideturn.rules.model.board import Board
from wideturn.rules.model.body import Body
from wideturn.rules.model.parts import Aim, PartName
from wideturn.rules.model.siege import Bank
from wideturn.rules.model.terms import total
from wideturn.rules.model.turn_state import TurnState
from wideturn.rules.model.vehicle import Travels, Vehicle
from wideturn.rules.turn.act import Act
from wideturn.rules.turn.acts.attacking import Assault, FullAttack, Strike
from wideturn.rules.turn.acts.cargo import PushOff
from wideturn.rules.turn.acts.casting import Cast
from wideturn.rules.turn.acts.charging import PENALTY, Charge
from wideturn.rules.turn.acts.finishing import CoupDeGrace
from wideturn.rules.turn.acts.first_aid import FirstAid
from wideturn.rules.turn.acts.maneuvers import BullRush, Trip
from wideturn.rules.turn.acts.pursuit import SailHo
from wideturn.rules.turn.acts.reins import BidForReins, BreakHold, Seize, TakeReins
from wideturn.rules.turn.acts.reloading import Reload
from wideturn.rules.turn.acts.riding import Dismount, RaiseMount
from wideturn.rules.turn.acts.seafaring import (
    AidPilot,
    FightFire,
    LayAndFire,
    ShipOars,
    StrikeColours,
)
from wideturn.rules.turn.acts.ships import CutFree, Fire, Grapple
from wideturn.rules.turn.acts.team import CutLoose, RaiseTeam
from wideturn.rules.turn.acts.waking import Wake
from wideturn.rules.turn.acts.walking import StandUp, Walk
from wideturn.rules.turn.leaps import is_caught_boarding
from wideturn.rules.turn.loading import FREE
from wideturn.rules.turn.passing import Care

_AT_THE_WHEELS = f"maximum damage to the hull; −{-WHEELS_PENALTY} to hit included"


def _part(board: Board, deed: Strike | FullAttack | Fire) -> str:
    target = board.thing(deed.target)
    whole = "Hull" if isinstance(target, Vehicle) else target.title
    return part_name(target, Aim(deed.part, deed.puller)) or whole


def _laying(board: Board, deed: LayAndFire) -> str:
    bank = deed.ship(board).banks[deed.bank]
    part = part_name(board.thing(deed.target), Aim(deed.part, deed.puller))
    return f"Fire {bank.name.lower()}" + f" at the {part.lower()}" * bool(part)


def _reins(board: Board, bid: BidForReins) -> str:
    return "reins" if bid.vehicle(board).travels is Travels.LAND else "helm"


def _seizing(board: Board, seize: Seize) -> str:
    verb = "Pin the driver, and take" if seize.may_take_over(board) else "Seize"
    return f"{verb} the {_reins(board, seize)}"


def _cutting(board: Board, cut: CutLoose) -> str:
    vehicle = board.get(Vehicle, cut.vehicle)
    return f"Cut {part_of(vehicle.title, vehicle.team[cut.puller].name)} loose"


def _walking(board: Board, walk: Walk) -> str:
    creature, way = walk.actor(board), walk.way(board)
    if walk.care:
        return walk.care.capitalize()
    if flight := way.flight:
        return f"Land on {flight.deck.title}" if flight.deck else "Fly off"
    leap = way.leap
    if leap and leap.deck:
        return f"{'Leap' if walk.check(board) else 'Climb'} aboard {leap.deck.title}"
    if leap is None and (mount := walk.mount(board)):
        return f"Mount {mount.title}"
    vehicle = board.carrier(creature)
    decks = decks_at(board, creature.rect._replace(x=walk.x, y=walk.y))
    if meant := next((one for one in decks if one != vehicle and not one.hidden), None):
        return f"Board {meant.title}"
    return "Jump off" if vehicle and (vehicle.speed or vehicle.altitude) else "Get off"


LABELS: dict[type[Act], str | Callable[[Board, Any], str]] = {
    AidPilot: "Aid the pilot",
    FightFire: "Fight the fire",
    LayAndFire: _laying,
    SailHo: "Sail ho!",
    ShipOars: "Ship the oars",
    StrikeColours: "Strike her colours",
    BreakHold: "Break the hold",
    BullRush: lambda board, deed: "Push over the side" if deed.goes_over(board) else "Bull rush",
    Cast: lambda board, deed: (
        "Walk up: " * bool(deed.walk) + deed.power.name + ", defensively" * deed.defensively
    ),
    Charge: lambda board, deed: (
        "Charge" + f" with {deed.attack.name.lower()}" * bool(deed.attack.name)
    ),
    CoupDeGrace: "Coup de grace",
    CutFree: lambda board, deed: f"Cut free of {board.thing(deed.target).title}",
    CutLoose: _cutting,
    Dismount: "Dismount",
    Fire: lambda board, deed: _part(board, deed) + ", a roll for each engine" * deed.singly,
    FirstAid: lambda board, deed: (
        "Stop the bleeding"
        if deed.target == deed.id
        else "Walk up: " * bool(deed.walk) + "First aid"
    ),
    FullAttack: _part,
    PushOff: lambda board, deed: f"Push {board.thing(deed.target).title} off",
    RaiseMount: lambda board, deed: f"Get {board.thing(deed.target).title} up",
    Grapple: lambda board, deed: f"Grapple {board.thing(deed.target).title}",
    RaiseTeam: "Get the team up",
    Reload: lambda board, deed: f"Reload the {deed.weapon.lower()}",
    Seize: _seizing,
    StandUp: lambda board, deed: (
        "Stop floundering" if board.is_afloat(deed.actor(board)) else "Stand up"
    ),
    Strike: _part,
    TakeReins: lambda board, deed: f"Take the {_reins(board, deed)}",
    Trip: lambda board, deed: "Pull from the saddle" if deed.victim(board).mount else "Trip",
    Wake: lambda board, deed: (
        "Wake one of the team"
        if isinstance(one := board.thing(deed.target), Vehicle)
        else f"Wake {one.title}"
    ),
    Walk: _walking,
}


def label(board: Board, act: Act) -> str:
    words = LABELS[type(act)]
    return words if isinstance(words, str) else words(board, act)


def _boarding(board: Board, walk: Walk) -> str | None:
    leap = walk.way(board).leap
    caught = leap and is_caught_boarding(walk.actor(board), leap.deck)
    return "flat-footed for a round" if caught else None


def _leaving(board: Board, walk: Walk) -> str | None:
    ship = board.driven_by(walk.actor(board))
    if not (ship and ship.berth) or walk.way(board).aboard == ship.id:
        return None
    return (
        "your ship is left with no pilot, and idle" if ship.grapples else "nobody is left to steer"
    )


def _with_care(board: Board, clock: TurnState, walk: Walk) -> str:
    foes = len(walk.threats(board, clock))
    if walk.care is Care.TUMBLE:
        return "half speed" + f", {foes} checks" * (foes > 1)
    return "the first square is safe" if foes else "no blow"


def slant(board: Board, shot: Fire) -> str | None:
    """Why a bank can fire at what does not lie straight out from it."""
    ship, blow = shot.vehicle(board), shot.blow(board)
    bank, squares = ship.banks[shot.bank], squares_of(board, blow.target, blow.aim)
    if must_swivel(ship, bank, squares):
        return "swivelled to the side"
    end = off_the_end(ship, bank, squares)
    return f"off the {end}, within the 45° arc" if end else None


def next_shot(bank: Bank) -> str:
    return f"fires once in {bank.make.rounds + 1} rounds"


def crippling(board: Board, act: Act) -> str | None:
    """What the loss of the part that it is aimed at would do."""
    if not isinstance(act, Strike | FullAttack | Fire | LayAndFire):
        return None
    if not isinstance(target := board.thing(act.target), Vehicle):
        return None
    if act.part is PartName.WHEELS and isinstance(act, Fire):
        return f"the hull’s weak spot: −{-WHEELS_PENALTY} to hit, for full damage"
    if act.part is PartName.DEVICE:
        return "if destroyed, no steering" + " or upper hand" * bool(target.berth)
    if act.part not in (PartName.PROPULSION, PartName.OARS):
        return None
    if target.parts.propulsion and target.parts.oars:
        end = "no rowing" if act.part is PartName.OARS else "no sailing"
    else:
        end = "it falls" if target.travels is Travels.AIR else "it stops"
    return f"if broken, half speed; if destroyed, {end}"


def _volley(board: Board, shot: Fire, secret: bool) -> str:
    """What it deals: all at once, or engine by engine. Hardness comes off each hit."""
    ship, blow = shot.vehicle(board), shot.blow(board)
    bank = ship.banks[shot.bank]
    victim = victim_of(blow.target, blow.aim)
    unknown = secret and not isinstance(victim, Body)
    hard, less = (0, " less any hardness") if unknown else (hardness(victim), "")
    if is_broadside(ship, bank, blow.target, blow.aim) and not shot.singly:
        return f"{max(total(broadside_damage(bank).parts) - hard, 0)} damage{less}"
    number, sides, bonus = read_damage(bank.make.damage)
    each = more_damage(bank.make.damage, -hard).replace("-", "−") if hard else bank.make.damage
    if shot.part is PartName.WHEELS:
        each = str(max(number * sides + bonus - hard, 0))
    return f"{bank.count} shots of {each}{less}" if bank.count > 1 else f"{each} damage{less}"


def effect(board: Board, clock: TurnState, act: Act, secret: bool = False) -> str | None:
    """What comes of it, where its label leaves that open. Its target's figures may be `secret`."""
    if isinstance(act, Cast) and act.power.heals:
        return f"heals {act.power.heals}"
    if isinstance(act, CutLoose):
        last = len(board.get(Vehicle, act.vehicle).team) == 1
        return "it can then only coast" if last else "its top speed is halved"
    if isinstance(act, CoupDeGrace):
        weapon, sneak = act.attack.name.lower(), sneak_dice(board, act.blow(board))
        told = weapon, "a sure critical", sneak and f"sneak attack {sneak}", "then save or die"
        return ", ".join(filter(None, told))
    if isinstance(act, Charge):
        return f"then −{-PENALTY} AC"
    if isinstance(act, Walk) and act.care:
        return _with_care(board, clock, act)
    if isinstance(act, Walk | StandUp) and board.is_afloat(act.actor(board)):
        caught = _boarding(board, act) if isinstance(act, Walk) else None
        return ", ".join(filter(None, ("no Swim or Climb checks at this table", caught)))
    if isinstance(act, Walk):
        return ", ".join(filter(None, (_boarding(board, act), _leaving(board, act)))) or None
    if isinstance(act, AidPilot):
        return "+2"
    if isinstance(act, FightFire):
        return "costs the ship’s move"
    if isinstance(act, SailHo):
        return f"chase {board.thing(act.target).title}: the best of three checks"
    if isinstance(act, ShipOars):
        return "no action: her banks can then fire"
    if isinstance(act, LayAndFire):
        loading = next_shot(act.ship(board).banks[act.bank])
        shot = act.shot(board)
        said = _volley(board, shot, secret), slant(board, shot), loading
        return ", ".join(filter(None, said)) or None
    if isinstance(act, Strike | FullAttack) and act.part is PartName.WHEELS:
        return _AT_THE_WHEELS
    if isinstance(act, Fire):
        return _volley(board, act, secret)
    if isinstance(act, Assault):
        blow = act.blows(board, clock)[0]
        sneak = sneak_dice(board, blow)
        feats: tuple[str, ...] = "Vital Strike" * bool(blow.vital), "Manyshot" * (blow.arrows > 1)
        feats += ("loads first" * (act.loading(board, clock) != FREE),)
        if isinstance(act, Strike):
            paid = (one.label for one in price_of_more(blow.attacker, blow.attack))
            feats += tuple(f"{'without' if blow.alone else 'with'} {name}" for name in paid)
        return ", ".join(filter(None, (*feats, sneak and f"sneak attack {sneak}"))) or None
    return None
