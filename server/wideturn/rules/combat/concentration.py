"""What makes a caster concentrate, and how hard."""

from collections.abc import Iterator
from typing import NamedTuple

from wideturn.rules.combat.areas import Casting
from wideturn.rules.combat.falling import borne_at
from wideturn.rules.engine.dice import Check
from wideturn.rules.model.board import Board
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.creature import Creature, Feat
from wideturn.rules.model.effect import named
from wideturn.rules.model.power import Power
from wideturn.rules.model.terms import Term, terms, total

_STEADY, _VIOLENT = 10, 15
_VIOLENT_SPEED = 60
_HURT, _DEFENSIVE, _COMBAT_CASTING = 10, 15, 4


def is_sustained(caster: Creature, power: Power) -> bool:
    """She has cast it already, and it lasts."""
    return bool(power.sustained and named(caster.effects, power.name))


def _is_entangled(caster: Creature) -> bool:
    return caster.held or Condition.ENTANGLED in caster.all_conditions


def is_spell(caster: Creature, power: Power) -> bool:
    """To use one that lasts is not to cast it again."""
    return power.level is not None and not is_sustained(caster, power)


class Distraction(NamedTuple):
    check: Check
    why: str


def distraction(board: Board, casting: Casting) -> Distraction | None:
    """She concentrates once, against the worst of them."""
    caster, power = casting[:2]
    if not is_spell(caster, power):
        return None
    found = [*_distractions(board, casting, power.level or 0)]
    return max(found, key=lambda one: one.check.dc - total(one.check.bonus), default=None)


def _distractions(board: Board, casting: Casting, level: int) -> Iterator[Distraction]:
    caster, own = casting.caster, Term("Concentration", casting.power.concentration)

    def plain(why: str, *against: Term) -> Distraction:
        return Distraction(Check((own,), (*against, Term("Spell level", level))), why)

    if casting.defensively:
        feat = terms(("Combat Casting", _COMBAT_CASTING, Feat.COMBAT_CASTING in caster.feats))
        against = Term("Casting defensively", _DEFENSIVE), Term("Twice the spell level", 2 * level)
        yield Distraction(Check((own, *feat), against), "to cast defensively")
    if casting.wounds:
        yield plain("while hurt", Term("Hurt as she casts", _HURT), Term("Damage", casting.wounds))
    if _is_entangled(caster):
        yield plain("while entangled", Term("Entangled", _VIOLENT))
    if speed := borne_at(board, caster):
        dc = _VIOLENT if speed >= _VIOLENT_SPEED else _STEADY
        yield plain(f"while carried at {speed} ft", Term(f"At {speed} ft", dc))
