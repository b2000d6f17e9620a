"""A ranger's bonus against the sorts of creature that she hunts."""

import re
from functools import lru_cache

from wideturn.rules.model.body import Body
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.terms import Term, terms

_TYPES = frozenset(
    {"aberration", "animal", "construct", "dragon", "fey", "humanoid", "magical", "monstrous"}
    | {"ooze", "outsider", "plant", "undead", "vermin"}
)
_NOT_HER_OWN = re.compile(r"(?:(?<=monstrous )humanoids?|augmented [a-z ]{1,30}|\bbeasts?\b)")
_IRREGULAR = {"elves": "elf", "dwarves": "dwarf", "goblin": "goblinoid", "goblins": "goblinoid"}


@lru_cache
def _words(sort: str) -> frozenset[str]:
    """A type and its subtypes, in the singular. Subtypes alone, as in "elves", are a humanoid's."""
    printed = re.findall(r"[a-z]+", _NOT_HER_OWN.sub("", sort.lower()))
    found = frozenset(_IRREGULAR.get(one) or re.sub(r"(?<!u)s$", "", one) for one in printed)
    return found | {"humanoid"} if found and not found & _TYPES else found


def favoured_bonus(hunter: Creature, victim: Body) -> tuple[Term, ...]:
    """To hit and to damage. Of two that fit her, only the higher counts."""
    sort = victim.sort if isinstance(victim, Creature) else "animal"
    hers = _words(sort or "undead" * victim.undead)
    fitting = (one for one in hunter.favoured if _words(one.name) and _words(one.name) <= hers)
    best = max((one.bonus for one in fitting), default=0)
    return terms(("Favoured enemy", best, best))
