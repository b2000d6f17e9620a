"""The spells that deal damage."""

from collections.abc import Callable

from msgspec.structs import replace

from wideturn.library.spells.row import (
    TOUCH,
    WOUNDS,
    Caster,
    Stock,
    aimed,
    area,
    effect,
    suffers,
)
from wideturn.rules.model.attack import Energy
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.effect import Dose, Save, SaveKind
from wideturn.rules.model.hazard import Hazard
from wideturn.rules.model.power import (
    MAX_TARGETS,
    Affects,
    CastingTime,
    Power,
    PowerPart,
    Shape,
    Sustained,
)


def _inflict(dice: int) -> Callable[[Caster], Power]:
    def figures(c: Caster) -> Power:
        wound, half = f"{dice}d8+{min(c.level, 5 * dice)}", replace(c.will, half=True)
        touch = aimed(TOUCH, attack=c.touch, affects=Affects.LIVING, unplayed="healing the undead")
        return replace(touch, damage=wound, energy=Energy.NEGATIVE, save=half)

    return figures


def _flame_strike(c: Caster) -> Power:
    number = min(max(c.level, 2), 15)
    divine = PowerPart(damage=f"{number // 2}d6", save=c.half)
    fire = {"damage": f"{number - number // 2}d6", "energy": Energy.FIRE, "save": c.half}
    return area(Shape.BURST, 10, c.medium, parts=(divine,), **fire)


def _bolt(energy: Energy) -> Callable[[Caster], Power]:
    return lambda c: aimed(30, attack=c.ray, damage=f"1d6+{c.level // 2}", energy=energy)


# An effect that repeats needs a round more than it has repeats, since its last round ends it.

# fmt: off
ROWS = (
    Stock("Acid arrow", 2, False, lambda c: aimed(c.long, attack=c.ray, damage="2d4",
        energy=Energy.ACID,
        effect=effect(1 + min(c.level // 3, 6), repeats=Dose(damage="2d4", energy=Energy.ACID)))),
    Stock("Acid splash", 0, False, lambda c: aimed(c.close, attack=c.ray, damage="1d3",
        energy=Energy.ACID)),
    Stock("Burning hands", 1, True, lambda c: area(Shape.CONE, 15,
        damage=c.dice(4, 5), energy=Energy.FIRE, save=c.half)),
    Stock("Call lightning", 3, True, lambda c: aimed(c.medium, damage="3d6", save=c.half,
        energy=Energy.ELECTRICITY, action=CastingTime.FULL,
        sustained=Sustained(c.minutes, CastingTime.STANDARD),
        unplayed="the count of its bolts, and 3d10 in a storm")),
    Stock("Chill touch", 1, True, lambda c: aimed(TOUCH, attack=c.touch, damage="1d6",
        energy=Energy.NEGATIVE, affects=Affects.LIVING,
        unplayed="its further touches, the Strength damage, and what it does to the undead")),
    Stock("Cone of cold", 5, True, lambda c: area(Shape.CONE, 60,
        damage=c.dice(6, 15), energy=Energy.COLD, save=c.half)),
    Stock("Delayed blast fireball", 7, True, lambda c: area(Shape.BURST, 20, c.long,
        damage=c.dice(6, 20), energy=Energy.FIRE, save=c.half, unplayed="the delay")),
    Stock("Disrupt undead", 0, True, lambda c: aimed(c.close, attack=c.ray, damage="1d6",
        energy=Energy.POSITIVE, affects=Affects.UNDEAD)),
    Stock("Fireball", 3, True, lambda c: area(Shape.BURST, 20, c.long,
        damage=c.dice(6, 10), energy=Energy.FIRE, save=c.half)),
    Stock("Flame strike", 5, True, _flame_strike),
    Stock("Flaming sphere", 2, True, lambda c: aimed(c.medium, damage="3d6", energy=Energy.FIRE,
        save=Save(SaveKind.REFLEX, c.dc), sustained=Sustained(c.level, CastingTime.MOVE),
        unplayed="that it rolls only 30 ft a round")),
    Stock("Horrid wilting", 8, True, lambda c: aimed(c.long, MAX_TARGETS, 60, damage=c.dice(6, 20),
        save=replace(c.fortitude, half=True), affects=Affects.LIVING,
        unplayed="more to plants and water elementals")),
    Stock("Ice storm", 4, True, lambda c: area(Shape.BURST, 20, c.long, damage="3d6",
        parts=(PowerPart(damage="2d6", energy=Energy.COLD),),
        hazard=Hazard(difficult=True, rounds=c.level), kind="ice")),
    *(Stock(f"Inflict {how} wounds", n, True, _inflict(n)) for n, how in WOUNDS),
    Stock("Lightning bolt", 3, True, lambda c: area(Shape.LINE, 120,
        damage=c.dice(6, 10), energy=Energy.ELECTRICITY, save=c.half)),
    Stock("Magic missile", 1, True, lambda c: aimed(c.medium, damage="1d4+1", energy=Energy.FORCE,
        times=(n := min((c.level + 1) // 2, 5)), targets=n, apart=15, affects=Affects.CREATURES)),
    Stock("Polar ray", 8, True, lambda c: aimed(c.medium, attack=c.ray, damage=c.dice(6, 25),
        energy=Energy.COLD, unplayed="1d4 Dexterity drain")),
    Stock("Produce flame", 1, True, lambda c: aimed(120, attack=c.ray, energy=Energy.FIRE,
        damage=f"1d6+{min(c.level, 5)}", sustained=Sustained(c.minutes, CastingTime.STANDARD),
        unplayed="that each throw takes a minute off it")),
    Stock("Ray of frost", 0, True, lambda c: aimed(c.close, attack=c.ray, damage="1d3",
        energy=Energy.COLD)),
    Stock("Scorching ray", 2, True, lambda c: aimed(c.close, attack=c.ray, damage="4d6",
        energy=Energy.FIRE, times=(n := min(max((c.level + 1) // 4, 1), 3)), targets=n)),
    Stock("Searing light", 3, True, lambda c: aimed(c.medium, attack=c.ray,
        damage=f"{min(max(c.level // 2, 1), 5)}d8", unplayed="more to undead, less to objects")),
    Stock("Shocking grasp", 1, True, lambda c: aimed(TOUCH, attack=c.touch, damage=c.dice(6, 5),
        energy=Energy.ELECTRICITY, unplayed="+3 to hit one who wears or wields metal")),
    Stock("Shout", 4, True, lambda c: area(Shape.CONE, 30, damage="5d6", energy=Energy.SONIC,
        save=replace(c.fortitude, half=True), affects=Affects.CREATURES,
        unplayed="deafness, and what it does to crystal")),
    Stock("Sound burst", 2, True, lambda c: area(Shape.BURST, 10, c.close, damage="1d8",
        energy=Energy.SONIC, affects=Affects.CREATURES,
        parts=(PowerPart(save=c.fortitude, effect=suffers(1, Condition.STUNNED)),))),
    Stock("Spiritual weapon", 2, True, lambda c: aimed(c.medium, attack=c.base_attack + c.ability,
        touch=False, damage=f"1d8+{min(c.level // 3, 5)}", energy=Energy.FORCE,
        affects=Affects.CREATURES, sustained=Sustained(c.level, CastingTime.SWIFT), conjured=True,
        unplayed="a second blow in one round, and a move action to change target")),
    Stock("Vampiric touch", 3, True, lambda c: aimed(TOUCH, attack=c.touch, affects=Affects.LIVING,
        damage=f"{min(max(c.level // 2, 1), 10)}d6", unplayed="her temporary hit points")),
    # The powers of domains and schools
    Stock("Acid dart", 1, False, _bolt(Energy.ACID)),
    Stock("Fire bolt", 1, True, _bolt(Energy.FIRE)),
    Stock("Force missile", 1, True, lambda c: aimed(c.medium, damage=f"1d4+{max(c.level // 2, 1)}",
        energy=Energy.FORCE, affects=Affects.CREATURES)),
    Stock("Icicle", 1, True, _bolt(Energy.COLD)),
    Stock("Lightning arc", 1, True, _bolt(Energy.ELECTRICITY)),
)
# fmt: on
