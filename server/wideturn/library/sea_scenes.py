"""The sample and the lessons that play by the naval rules."""

from typing import Any

from msgspec.structs import replace

from wideturn.library.creatures import CREATURES, PARTY
from wideturn.library.ships import build_ship
from wideturn.library.spells import stock_power
from wideturn.library.stage import Fields, Stage
from wideturn.rules.model.attack import Attack, Energy
from wideturn.rules.model.berth import Berth
from wideturn.rules.model.creature import Feat
from wideturn.rules.model.grid import Facing, Rect
from wideturn.rules.model.objective import Arrive, StopThem
from wideturn.rules.model.scene import Scene, Terrain
from wideturn.rules.model.siege import Bank, Engine, Side
from wideturn.rules.model.tactic import Area, ComeAlongside, Conduct, Flee, Halt, ReachArea
from wideturn.rules.model.variant import SEA_SQUARE, Rules
from wideturn.rules.model.vehicle import Vehicle

_RIVAL: Fields = {"side": "Merchantmen", "npc": True}
_SKILLED = (Feat.SKILLED_DRIVER,)
_CUTLASS = Attack(name="Cutlass", bonus=11, damage="1d6+7", threat=18, qualities=("slashing",))
_AXE = Attack(name="Boarding axe", bonus=11, damage="1d12+7", multiplier=3, qualities=("slashing",))


def _ship(
    stage: Stage, id: str, kind: str, x: int, y: int, facing: Facing, **fields: Any
) -> Vehicle:
    """`x` and `y` are in sea squares."""
    place: Fields = {"x": x * SEA_SQUARE, "y": y * SEA_SQUARE, "facing": facing, "berth": Berth()}
    fields = {"side": PARTY, **place, **fields}
    stage.put(ship := replace(build_ship(kind), id=id, **fields))
    return ship


def _aboard(
    stage: Stage, ship: Vehicle, kind: str, name: str, across: int, aft: int, **fields: Any
) -> None:
    """So many squares from the port side of her berth, and from its bow."""
    x, y, _, _ = ship.rig.place(ship.pose, Rect(across, -1 - aft))
    own: Fields = {"aboard": ship.id, "side": ship.side, "npc": ship.npc, "tactic": Conduct.ATTACK}
    stage.creature(kind, name, x, y, **own | fields)


def _land(stage: Stage, *blocks: tuple[int, int, int, int]) -> None:
    """In sea squares."""
    rects = [Rect(*(side * SEA_SQUARE for side in block)) for block in blocks]
    stage.paint(Terrain.SHALLOWS, *(rect.grown(2) for rect in rects))
    stage.paint(Terrain.SAND, *rects)
    stage.paint(Terrain.GRASS, *(rect.grown(-2) for rect in rects))


def the_prize() -> Scene:
    goal = "Run down the Gilded Heron, board her, and beat her officers by the end of round 10."
    stage = Stage(Terrain.WATER, goal, rules=Rules.NAVAL, wind=Facing.EAST)
    _land(stage, (8, -9, 4, 2), (16, 12, 2, 3))
    stage.judge_by(StopThem(side=PARTY, pieces=("heron",), rounds=10))

    def banks(ballistae: int, bonus: int, gunner: str | None) -> tuple[Bank, ...]:
        figures: Fields = {"count": ballistae, "bonus": bonus, "gunner": gunner}
        flanks = Side.PORT, Side.STARBOARD
        return tuple(Bank(kind=Engine.LIGHT_BALLISTA, side=side, **figures) for side in flanks)

    castles = (
        Bank(kind=Engine.LIGHT_CATAPULT, count=2, side=side, bonus=8, gunner="brand")
        for side in (Side.FORE, Side.AFT)
    )
    fields: Fields = {"name": "Kestrel", "colour": "blue", "speed": 60, "crew": 26}
    fields |= {"banks": (*banks(6, 12, "jory"), *castles), "tactic": ComeAlongside(target="heron")}
    kestrel = _ship(stage, "kestrel", "sailing_ship", 0, 3, Facing.EAST, **fields)
    stage.at_the_reins(kestrel, "Nessa", 16, initiative=18, feats=_SKILLED)
    spells = {"Fireball": 1, "Make whole": 2, "Magic missile": 3}.items()
    powers = tuple(stock_power(name, 5, 3, uses=uses) for name, uses in spells)
    for kind, name, across, aft, own in (
        ("archer", "Jory", 1, 7, {"colour": "green", "initiative": 15}),
        ("knight", "Brand", 3, 9, {"colour": "gold", "initiative": 10}),
        ("mage", "Ilka", 4, 6, {"colour": "purple", "initiative": 7, "powers": powers}),
    ):
        _aboard(stage, kestrel, kind, name, across, aft, driving=6, **own)

    fields = {"name": "Gilded Heron", "colour": "red", "speed": 60, "crew": 20, **_RIVAL}
    fields |= {"banks": banks(3, 12, None), "tactic": Flee(target="kestrel")}
    # She is deep laden and her sails are worn, so a good pilot does not just run away with her,
    # or slip every grapple.
    parts = build_ship("junk").parts
    assert parts.propulsion
    worn = replace(parts, propulsion=replace(parts.propulsion, hp=250))
    fields |= {"max_speed": 60, "parts": worn, "cmb": 3}
    heron = _ship(stage, "heron", "junk", 25, 1, Facing.EAST, **fields)
    crossbow = CREATURES["person"].attacks[-1]
    stage.at_the_reins(
        heron,
        "Captain Orrin",
        16,
        initiative=12,
        attacks=(_CUTLASS, crossbow),
        hp=50,
        max_hp=50,
        reflex=6,
        ac=14,
        flat_footed_ac=12,
    )
    fields = {"attacks": (_AXE,), "ac": 15, "flat_footed_ac": 14, "speed": 30}
    fields |= {"hp": 60, "max_hp": 60}
    _aboard(stage, heron, "knight", "First mate", 2, 9, initiative=9, driving=4, **fields)
    pot = Attack(
        name="Fire pot", bonus=13, damage="3d6", range=60, increments=5, energy=Energy.FIRE
    )
    fields = {"attacks": (pot,), "tactic": Conduct.ATTACK_TEAM, "hp": 32, "max_hp": 32}
    _aboard(stage, heron, "person", "Alchemist", 3, 12, initiative=5, **fields)
    return stage.scene("The prize", "Ship to ship: a pursuit, broadsides, a fire and a boarding.")


def _pupil(
    stage: Stage, id: str, facing: Facing, goal: tuple[int, int, int, int], speed: int
) -> None:
    """With her feat, she never fails a check at 30 or 60 ft."""
    area = Area(**Rect(*(side * SEA_SQUARE for side in goal))._asdict())
    stage.judge_by(Arrive(side=PARTY, pieces=(id,), area=area, no_crash=True))
    fields: Fields = {"name": "Kestrel", "colour": "blue", "tactic": ReachArea(area=area)}
    ship = _ship(stage, id, "sailing_ship", 0, 0, facing, speed=speed, **fields)
    stage.at_the_reins(ship, "Mara", 20, initiative=15, feats=_SKILLED, attacks=())


def _open_sea(stage: Stage, wind: Facing) -> None:
    options = replace(stage.options, rules=Rules.NAVAL, wind=wind)
    stage.setting = replace(stage.setting, terrain=Terrain.WATER, options=options)


def the_wind(id: str, stage: Stage) -> None:
    """She lies in irons, with her goal down the wind, and room to come round either way."""
    _open_sea(stage, Facing.NORTH)
    _land(stage, (-7, -16, 2, 21), (6, -16, 2, 21))
    _pupil(stage, id, Facing.SOUTH, (-5, -15, 11, 2), speed=0)


def the_upper_hand(id: str, stage: Stage) -> None:
    """Her goal is dead upwind, and her rival is so short of crew that he never wins the roll."""
    _open_sea(stage, Facing.SOUTH)
    _land(stage, (-4, -7, 3, 4), (6, -7, 3, 4), (-4, -9, 13, 2))
    _pupil(stage, id, Facing.EAST, (-1, -7, 7, 3), speed=30)
    fields: Fields = {"name": "Lubber", "colour": "red", "crew": 5, "tactic": Halt(), **_RIVAL}
    lubber = _ship(stage, "lubber", "junk", 0, 3, Facing.EAST, **fields)
    stage.at_the_reins(lubber, "Tam", 0, initiative=5, attacks=())
