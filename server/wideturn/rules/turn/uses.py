"""Keeping count of a power's uses."""

from msgspec.structs import replace

from wideturn.rules.combat.damage import roll_damage
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.happenings import Recharging
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.power import (
    Power,
)
from wideturn.rules.model.terms import total


def why_spent(power: Power) -> str | None:
    if power.ready_in:
        return f"It is ready in {power.ready_in} round{'s' * (power.ready_in > 1)}"
    return "No use of it is left" if power.uses_left == 0 else None


def is_spent(power: Power) -> bool:
    return bool(why_spent(power))


def use_up(play: Play, caster: Creature, power: Power) -> None:
    """A lost spell is spent too."""
    wait = 0
    if power.recharge:
        prompt = f"the rounds until {power.name} is ready again"
        wait = total(roll_damage(play, power.recharge, caster, prompt, purpose=Purpose.RECHARGE)[1])
        play.tell(Recharging(Rule.POWER, caster.id, power.name, wait))
    place = caster.powers.index(power)

    def after(number: int, one: Power) -> Power:
        if number != place and not (one.pool and one.pool == power.pool):
            return one
        used = one.used if one.uses is None else min(one.used + 1, one.uses)
        # The round in which she uses it is not one of those that she waits.
        return replace(one, used=used, ready_in=wait and wait + 1)

    play.change(caster, powers=tuple(after(*one) for one in enumerate(caster.powers)))
