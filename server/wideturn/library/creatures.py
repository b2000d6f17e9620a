"""The creatures that a GM starts from."""

from typing import Any

from wideturn.rules.model.attack import Attack, Energy
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.size import Size

HEROES = ("person", "knight", "archer", "mage")
"""Those that a player may take."""

PARTY, FOES = "Party", "Foes"

_SIDES = dict.fromkeys(HEROES, PARTY) | dict.fromkeys(("goblin", "orc", "ogre", "troll"), FOES)
_COLUMNS = (
    *("speed", "hp", "ac", "touch_ac", "reach", "cmb", "cmd", "reflex"),
    *("acrobatics", "ride", "legs", "constitution", "initiative_bonus"),
)


def _attack(name: str, bonus: int, damage: str, **more: Any) -> Attack:
    return Attack(name=name, bonus=bonus, damage=damage, **more)


_ATTACKS = {
    "goblin": (
        _attack("Short sword", 2, "1d4", threat=19),
        _attack("Shortbow", 4, "1d4", range=60, multiplier=3),
    ),
    "orc": (_attack("Falchion", 5, "2d4+4", threat=18), _attack("Javelin", 1, "1d6+3", range=30)),
    "wolf": (_attack("Bite", 2, "1d6+1"),),
    "riding_dog": (_attack("Bite", 3, "1d6+3"),),
    "pony": (_attack("Hoof", -3, "1d3"),),
    "horse": (_attack("Hoof", -2, "1d4+1"),),
    "aurochs": (_attack("Gore", 7, "1d8+9"),),
    "ogre": (_attack("Greatclub", 7, "2d8+7"), _attack("Javelin", 1, "1d8+5", range=30)),
    "troll": (_attack("Bite", 8, "1d8+5"), _attack("Claw", 8, "1d6+5")),
    "commoner": (_attack("Club", 0, "1d6"),),
    "person": (
        _attack("Short sword", 5, "1d6+2", threat=19),
        _attack("Light crossbow", 5, "1d8", range=80, threat=19),
    ),
    "knight": (
        _attack("Longsword", 9, "1d8+5", threat=19),
        _attack("Javelin", 5, "1d6+4", range=30),
    ),
    "archer": (
        _attack("Longbow", 9, "1d8+3", range=100, multiplier=3),
        _attack("Short sword", 6, "1d6+2", threat=19),
    ),
    "mage": (
        _attack("Fire ray", 4, "4d6", range=35, energy=Energy.FIRE, touch=True),
        _attack("Staff", 2, "1d6"),
    ),
}


def _creature(kind: str, name: str, size: Size, *figures: int) -> Creature:
    fields: dict[str, Any] = dict(zip(_COLUMNS, figures, strict=True))
    fields |= {"attacks": _ATTACKS[kind], "side": _SIDES.get(kind, ""), "npc": kind not in HEROES}
    fields["caster"] = kind == "mage"
    return Creature(id=kind, kind=kind, name=name, x=0, y=0, size=size, **fields)


_S, _M, _L = Size.SMALL, Size.MEDIUM, Size.LARGE

# fmt: off
CREATURES = {creature.kind: creature for creature in (
    #                                      speed  hp  AC tch rch CMB CMD Ref Acr Rid legs Con Init
    _creature("goblin",     "Goblin",     _S, 30,  6, 16, 13,  5,  0, 12,  2,  2, 10,  2, 12,  6),
    _creature("orc",        "Orc",        _M, 30,  6, 13, 10,  5,  4, 14,  0, -1, -1,  2, 12,  0),
    _creature("wolf",       "Wolf",       _M, 50, 13, 14, 12,  5,  2, 14,  5,  2,  0,  4, 15,  2),
    _creature("riding_dog", "Riding dog", _M, 40, 13, 13, 12,  5,  3, 15,  5,  6,  0,  4, 15,  2),
    _creature("pony",       "Pony",       _M, 40, 13, 11, 11,  5,  2, 13,  4,  1,  0,  4, 14,  1),
    _creature("horse",      "Horse",      _L, 50, 15, 11, 11,  5,  5, 17,  5,  2,  0,  4, 17,  2),
    _creature("aurochs",    "Aurochs",    _L, 40, 22, 13,  9,  5,  9, 19,  3,  0,  0,  4, 17,  0),
    _creature("ogre",       "Ogre",       _L, 30, 30, 17,  8, 10,  9, 18,  0, -4, -4,  2, 15, -1),
    _creature("troll",      "Troll",      _L, 30, 63, 16, 11, 10, 10, 22,  4,  2,  2,  2, 23,  2),
    # Stand-ins of our own, for the GM to edit.
    _creature("commoner",   "Commoner",   _M, 30,  4, 10, 10,  5,  0, 10,  0,  0,  0,  2, 10,  0),
    _creature("person",     "Adventurer", _M, 30, 30, 16, 12,  5,  4, 16,  4,  6,  6,  2, 12,  2),
    _creature("knight",     "Knight",     _M, 20, 42, 20, 11,  5,  9, 20,  2,  5,  8,  2, 14,  1),
    _creature("archer",     "Archer",     _M, 30, 32, 17, 14,  5,  5, 19,  7,  9,  7,  2, 12,  4),
    _creature("mage",       "Mage",       _M, 30, 22, 13, 12,  5,  1, 13,  3,  2,  2,  2, 12,  2),
)}
# fmt: on
