"""What a weapon's name says of it, which no stat block spells out."""

import re
from typing import NamedTuple

from wideturn.library.statblocks.text import letters, pattern
from wideturn.rules.model.attack import Energy

ALIGNMENTS = ("good", "evil", "lawful", "chaotic")
KINDS = {"B": "bludgeoning", "P": "piercing", "S": "slashing"}


class Weapon(NamedTuple):
    kinds: str
    """Letters of `KINDS`."""
    range: int = 0
    """Its increment in feet, when it is shot or thrown."""
    increments: int = 5
    from_prone: bool = False
    touch: bool = False
    reach: int = 1
    """How many times its wielder's."""
    natural: bool = False
    bow: bool | None = None


def _bow(feet: int) -> Weapon:
    return Weapon("P", feet, 10, bow=True)


def _crossbow(feet: int) -> Weapon:
    return Weapon("P", feet, 10, from_prone=True)


def _gun(feet: int, increments: int = 5) -> Weapon:
    return Weapon("BP", feet, increments, from_prone=True)


_RAY = Weapon("", increments=1, touch=True, natural=True)

_ROWS = {
    "heavy crossbow, crossbow heavy, heavy repeating crossbow": _crossbow(120),
    "hand crossbow, crossbow hand": _crossbow(30),
    "crossbow": _crossbow(80),
    "composite longbow, longbow composite, comp longbow": _bow(110),
    "composite shortbow, shortbow composite, comp shortbow": _bow(70),
    "longbow": _bow(100),
    "shortbow, bow": _bow(60),
    "hornbow": _bow(80),
    "sling staff": Weapon("B", 80, 10),
    "sling": Weapon("B", 50, 10),
    "blowgun": Weapon("P", 20, 10),
    "musket": _gun(40),
    "pistol, pepperbox": _gun(20),
    "blunderbuss": _gun(10),
    "rifle": _gun(80, 10),
    "revolver": _gun(20, 10),
    "shuriken": Weapon("P", 10, from_prone=True),
    "javelin": Weapon("P", 30),
    "chakram": Weapon("S", 30),
    "boomerang": Weapon("B", 30),
    "spear, shortspear, pilum, dart, starknife": Weapon("P", 20),
    "light hammer, aklys": Weapon("B", 20),
    "dagger, knife": Weapon("PS", 10),
    "throwing axe, tomahawk": Weapon("S", 10),
    "trident, harpoon": Weapon("P", 10),
    "club, bolas": Weapon("B", 10),
    "bomb": Weapon("", 20, touch=True),
    "alchemist's fire, acid flask, holy water": Weapon("", 10, touch=True),
    "rock, boulder, stone": Weapon("B"),
    "longspear, lance, ranseur": Weapon("P", reach=2),
    "glaive, guisarme, bardiche, naginata, fauchard, horsechopper": Weapon("S", reach=2),
    "lucerne hammer, bec de corbin": Weapon("BP", reach=2),
    "whip": Weapon("S", reach=3),
    "short sword, rapier, pick, punching dagger, spiked chain, spiked gauntlet, armor spike, "
    "shield spike, spiked shield, spiked heavy shield, spiked light shield, ogre hook, sword cane, "
    "pitchfork, estoc, siangham, fork": Weapon("P"),
    "sword, longsword, greatsword, broadsword, scimitar, falchion, falcata, katana, kukri, kama, "
    "sickle, axe, greataxe, battleaxe, handaxe, waraxe, blade, cutlass, sabre, saber, khopesh, "
    "dogslicer, cleaver, machete, razor, terbutje, hatchet": Weapon("S"),
    "scythe, halberd, urgrosh, wakizashi, gladius, tanto, nodachi, klar": Weapon("PS"),
    "morningstar, hooked hammer": Weapon("BP"),
    "mace, hammer, warhammer, flail, greatclub, staff, quarterstaff, sap, nunchaku, sai, maul, "
    "earth breaker, tetsubo, shield, gauntlet, cestus, brass knuckle, rod, cudgel, torch, "
    "unarmed, flurry of blow, fist, kick": Weapon("B"),
    "bite, jaw, beak, fang": Weapon("BPS", natural=True),
    "claw, foreclaw": Weapon("BS", natural=True),
    "talon": Weapon("S", natural=True),
    "gore, sting, stinger, horn, tusk, spike, spine, quill, thorn": Weapon("P", natural=True),
    "slam, hoof, hoove, tentacle, wing, tail, tail slap, pincer, vine, tendril, arm, stomp, "
    "tongue, pseudopod, head butt": Weapon("B", natural=True),
    "ray": _RAY,
}
_WEAPONS = {letters(name): row for names, row in _ROWS.items() for name in names.split(", ")}
_LONGEST_NAME = 4
"""In words."""

_PLUS = re.compile(r"(?<![\w/(])\+([1-9])\b(?! ?(?:str|\)))", re.IGNORECASE)
_BY_PLUS = {1: ("magic",), 3: ("cold iron", "silver"), 4: ("adamantine",), 5: ALIGNMENTS}
"""What an enhancement bonus of so much overcomes."""
_BY_WORD = {
    pattern(rf"\b(?:{words})\b"): qualities
    for words, qualities in {
        "cold.?iron": ("cold iron",),
        "silver|silvered|mithral": ("silver",),
        "adamantine": ("adamantine",),
        "holy(?! water)": ("magic", "good"),
        "unholy": ("magic", "evil"),
        "axiomatic": ("magic", "lawful"),
        "anarchic": ("magic", "chaotic"),
        "magic|flame tongue|frost brand|sun blade|luck blade|dwarven thrower|oathbow": ("magic",),
    }.items()
}
_ENERGIES = {
    pattern(rf"\b(?:{words})\b"): energy
    for words, energy in {
        "flaming": Energy.FIRE,
        "frost|icy burst": Energy.COLD,
        "shock|shocking burst": Energy.ELECTRICITY,
        "corrosive": Energy.ACID,
    }.items()
}


def singular(word: str) -> str:
    return word.removesuffix("s")


def weapon_named(name: str) -> Weapon | None:
    """By the last and longest run of its words that names one, as in "+1 dragon bane longbow"."""
    words = re.findall(r"[a-z']+", name.lower().replace("’", "'"))
    # What follows "of" or "with" describes it, unless nothing else is known.
    head = next((n for n, word in enumerate(words) if word in ("of", "with")), len(words))
    ends = [*range(head, 0, -1), *range(len(words), head, -1)]
    runs = ("".join(words[start:end]) for end in ends for start in range(end)[-_LONGEST_NAME:])
    known = (_WEAPONS.get(run := letters(one)) or _WEAPONS.get(singular(run)) for one in runs)
    return next(filter(None, known), None)


def _enhancement(name: str) -> int:
    return int(found[1]) if (found := _PLUS.search(name)) else 0


def qualities_of(name: str) -> list[str]:
    """The qualities that its material and its magic give a weapon."""
    plus = _enhancement(name)
    found = [qualities for least, qualities in _BY_PLUS.items() if plus >= least]
    found += [qualities for words, qualities in _BY_WORD.items() if words.search(name)]
    return [quality for qualities in found for quality in qualities]


def energies_of(name: str) -> list[Energy]:
    """Each adds 1d6 to a magic weapon, which not every block prints."""
    found = [energy for words, energy in _ENERGIES.items() if words.search(name)]
    return found if _enhancement(name) else []
