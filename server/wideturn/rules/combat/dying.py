"""Below 0 hit points, a creature slips toward death until she is stable."""

from msgspec.structs import replace

from wideturn.rules.combat.consequences import follow_changes
from wideturn.rules.combat.damage import DamageKind, Wound, hurt
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.dice import Check
from wideturn.rules.engine.events import Attempt, Tried
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.terms import Term

_DC = 10


def cling_to_life(play: Play, creature: Creature) -> None:
    bonus = Term("Constitution", creature.constitution // 2 - 5), Term("Below 0 hp", creature.hp)
    check = Check(bonus, (Term("To stabilise", _DC),))
    purpose = Purpose.UNTOLD if creature.npc else Purpose.SAVE
    rolled = play.d20(purpose, check, creature, f"{creature.title}’s check to stabilise")
    rolled = replace(rolled, verdict=True) if rolled.die == 20 else rolled
    tried = Tried(Rule.DYING, creature.id, Attempt.STABILISE, rolled, aside=creature.npc)
    with play.because(play.tell(tried)):
        if rolled.success:
            play.change(creature, stable=True)
            follow_changes(play)
        elif tried.aside:
            # No blow of anyone's, so it is neither shown nor scored as one.
            play.put(play.now(creature).wounded(1))
            follow_changes(play)
        else:
            hurt(play, Rule.DYING, creature, Wound(DamageKind.EXACT, (Term("Dying", 1),)))
