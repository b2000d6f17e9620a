"""The spells that stop, frighten or weaken, and the fogs and walls."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from wideturn.library.effects import bonus
from wideturn.library.spells.row import (
    HOUR,
    MINUTE,
    ROLLS,
    TOUCH,
    Caster,
    Stock,
    aimed,
    area,
    effect,
    lasting,
    suffers,
)
from wideturn.rules.model.attack import Energy
from wideturn.rules.model.conditions import Condition
from wideturn.rules.model.effect import Effect, EffectDice, Save, SaveKind, Until
from wideturn.rules.model.hazard import Hazard
from wideturn.rules.model.modifiers import Stat, Style
from wideturn.rules.model.power import (
    MAX_TARGETS,
    Affects,
    Barrier,
    CastingTime,
    Power,
    PowerPart,
    Shape,
    Victims,
)


def _on_the_mind(range: int, will: Save, given: Effect, **more: Any) -> Power:
    return aimed(range, save=will, effect=given, mental=True, **more)


def _hold(affects: Affects, mass: bool = False) -> Callable[[Caster], Power]:
    def figures(c: Caster) -> Power:
        held, most = suffers(c.level, Condition.PARALYZED, save=c.will), MAX_TARGETS if mass else 1
        return _on_the_mind(c.medium, c.will, held, targets=most, affects=affects)

    return figures


def _charm(affects: Affects, hours_a_level: int) -> Callable[[Caster], Power]:
    def figures(c: Caster) -> Power:
        minutes = HOUR * hours_a_level * c.level
        charmed = suffers(None, Condition.CHARMED, until=Until.HURT, minutes=minutes)
        unplayed = "her +5 to save if you are threatening her"
        return _on_the_mind(c.close, c.will, charmed, affects=affects, unplayed=unplayed)

    return figures


def _fear(power: Power, will: Save, rounds: int | str) -> Power:
    fear, doubt = suffers(rounds, Condition.FRIGHTENED), suffers(1, Condition.SHAKEN)
    return replace(power, save=will, effect=fear, lesser=doubt, affects=Affects.LIVING, mental=True)


def _sleep(c: Caster, range: int, hit_dice: int) -> Power:
    asleep = suffers(c.minutes, Condition.ASLEEP, until=Until.HURT)
    power = area(Shape.BURST, 10, range, save=c.will, effect=asleep, trips=True, mental=True)
    power = replace(power, hit_dice_in_all=hit_dice, affects=Affects.LIVING)
    return replace(power, action=CastingTime.FULL, unplayed="that it comes a round later")


def _color_spray(c: Caster) -> Power:
    out_cold = suffers("2d4", Condition.HELPLESS, name="Color spray: unconscious")
    blind = suffers("1d4", Condition.BLINDED, name="Color spray: blinded")
    parts = (
        PowerPart(save=c.will, effect=blind, hit_dice=4, outlasts=True),
        PowerPart(save=c.will, effect=suffers(1, Condition.STUNNED), outlasts=True),
    )
    cone = area(Shape.CONE, 15, mental=True, parts=parts, unplayed="that it spares the sightless")
    return replace(cone, save=c.will, effect=out_cold, trips=True, hit_dice=2)


def _enfeeble(c: Caster) -> Power:
    weak = effect(c.level, dice=EffectDice(weakness=f"1d6+{min(c.level // 2, 5)}"))
    return aimed(c.close, attack=c.ray, save=c.fortitude, effect=weak, lesser=weak)


def _fog(size: int, range: int, rounds: int | None, **more: Any) -> Power:
    return area(
        Shape.BURST, size, range, kind="fog", hazard=Hazard(fog=True, rounds=rounds, **more)
    )


_NAUSEA = suffers("1d4+1", Condition.NAUSEATED, name="Stench")
_EXHAUSTION = (
    bonus(-3, None, Stat.ATTACK, Stat.AC, Stat.REFLEX, Stat.AGILITY),
    bonus(-3, None, Stat.DAMAGE, only=Style.MELEE),
)

# fmt: off
ROWS = (
    Stock("Bane", 1, True, lambda c: area(Shape.BURST, 50, victims=Victims.FOES, save=c.will,
        effect=effect(c.minutes, bonus(-1, None, Stat.ATTACK)), mental=True,
        unplayed="the penalty against fear")),
    Stock("Bestow curse", 3, True, lambda c: aimed(TOUCH, attack=c.touch, save=c.will,
        effect=effect(None, bonus(-4, None, *ROLLS)),
        unplayed="its other curses, and that no dispel ends it")),
    Stock("Blindness/deafness", 2, True, lambda c: aimed(c.medium, save=c.fortitude,
        effect=suffers(None, Condition.BLINDED), affects=Affects.LIVING, unplayed="deafness")),
    Stock("Cause fear", 1, True, lambda c: _fear(aimed(c.close, hit_dice=5), c.will, "1d4")),
    Stock("Charm monster", 4, True, _charm(Affects.LIVING, 24)),
    Stock("Charm person", 1, True, _charm(Affects.PEOPLE, 1)),
    Stock("Color spray", 1, True, _color_spray),
    Stock("Command", 1, True, lambda c: _on_the_mind(c.close, c.will, suffers(1, Condition.DAZED),
        affects=Affects.LIVING, unplayed="any order but “halt”, and that she must understand it")),
    Stock("Confusion", 4, True, lambda c: area(Shape.BURST, 15, c.medium, save=c.will, mental=True,
        effect=suffers(c.level, Condition.CONFUSED), unplayed="the roll for what each does")),
    Stock("Crushing despair", 4, True, lambda c: area(Shape.CONE, 30, save=c.will, mental=True,
        effect=effect(c.minutes, bonus(-2, None, *ROLLS, Stat.DAMAGE)))),
    Stock("Daze", 0, True, lambda c: _on_the_mind(c.close, c.will, suffers(1, Condition.DAZED),
        affects=Affects.PEOPLE, hit_dice=4, unplayed="that she is then immune for a minute")),
    Stock("Daze monster", 2, True, lambda c: _on_the_mind(c.medium, c.will,
        suffers(1, Condition.DAZED), affects=Affects.LIVING, hit_dice=6,
        unplayed="that she is then immune for a minute")),
    Stock("Deep slumber", 3, True, lambda c: _sleep(c, c.close, 10)),
    Stock("Dispel magic", 3, False, lambda c: aimed(c.medium, dispels=c.level,
        unplayed="counterspells, and areas")),
    Stock("Doom", 1, True, lambda c: _on_the_mind(c.medium, c.will,
        suffers(c.minutes, Condition.SHAKEN), affects=Affects.LIVING)),
    Stock("Fear", 4, True, lambda c: _fear(area(Shape.CONE, 30,
        unplayed="that those in panic drop what they hold, and cower if cornered"),
        c.will, c.level)),
    Stock("Flare", 0, True, lambda c: aimed(c.close, save=c.fortitude,
        effect=effect(MINUTE, bonus(-1, None, Stat.ATTACK)))),
    Stock("Glitterdust", 2, False, lambda c: area(Shape.BURST, 10, c.medium, save=c.will,
        effect=effect(c.level, conditions=(Condition.BLINDED,), save=c.will, saves_late=True),
        unplayed="that it shows up the invisible")),
    Stock("Hideous laughter", 2, True, lambda c: _on_the_mind(c.close, c.will,
        suffers(c.level, Condition.DAZED), trips=True,
        unplayed="her second save, +4 for another type, and that it spares beasts")),
    Stock("Hold monster", 5, True, _hold(Affects.LIVING)),
    Stock("Hold person", 2, True, _hold(Affects.PEOPLE)),
    Stock("Mass hold monster", 9, True, _hold(Affects.LIVING, mass=True)),
    Stock("Mass hold person", 7, True, _hold(Affects.PEOPLE, mass=True)),
    Stock("Ray of enfeeblement", 1, True, _enfeeble),
    Stock("Ray of exhaustion", 3, True, lambda c: aimed(c.close, attack=c.ray, save=c.fortitude,
        effect=effect(c.minutes, *_EXHAUSTION, half_speed=True), affects=Affects.LIVING,
        lesser=suffers(c.minutes, Condition.FATIGUED))),
    Stock("Scare", 2, True, lambda c: _fear(aimed(c.medium, max(c.level // 3, 1), hit_dice=5),
        c.will, c.level)),
    Stock("Sleep", 1, True, lambda c: _sleep(c, c.medium, 4)),
    Stock("Slow", 3, True, lambda c: aimed(c.close, targets=c.level, save=c.will,
        effect=lasting("Slow", c.level), unplayed="that it dispels haste")),
    Stock("Suggestion", 3, True, lambda c: _on_the_mind(c.close, c.will,
        suffers(None, Condition.CHARMED, minutes=HOUR * c.level), affects=Affects.LIVING,
        unplayed="what she then does, and that she must understand it")),
    Stock("Touch of fatigue", 0, True, lambda c: aimed(TOUCH, attack=c.touch, save=c.fortitude,
        effect=suffers(c.level, Condition.FATIGUED), affects=Affects.LIVING)),
    Stock("Waves of fatigue", 5, True, lambda c: area(Shape.CONE, 30, affects=Affects.LIVING,
        effect=suffers(None, Condition.FATIGUED))),
    # On the ground
    Stock("Entangle", 1, False, lambda c: area(Shape.BURST, 40, c.long, kind="vines",
        hazard=Hazard(dc=c.dc, holds=True, difficult=True, underfoot=True, rounds=c.minutes),
        unplayed="that it needs plants")),
    Stock("Grease", 1, False, lambda c: area(Shape.BURST, 5, c.close, kind="grease",
        hazard=Hazard(dc=c.dc, trips=True, rounds=c.minutes))),
    Stock("Web", 2, False, lambda c: area(Shape.BURST, 20, c.medium, kind="web",
        hazard=Hazard(dc=c.dc, holds=True, difficult=True),
        unplayed="its cover, and that it burns")),
    # Fogs
    Stock("Fog cloud", 2, False, lambda c: _fog(20, c.medium, None)),
    Stock("Obscuring mist", 1, False, lambda c: _fog(20, 0, c.minutes)),
    Stock("Sleet storm", 3, False, lambda c: replace(_fog(40, c.long, c.level, difficult=True),
        unplayed="the Acrobatics check to move in it")),
    Stock("Solid fog", 4, False, lambda c: replace(_fog(20, c.medium, c.minutes, difficult=True),
        unplayed="−2 in melee, and that it stops arrows")),
    Stock("Stinking cloud", 3, False, lambda c: replace(_fog(20, c.medium, c.level, dc=c.dc,
        save=SaveKind.FORTITUDE, effect=_NAUSEA, repeats=True), kind="cloud")),
    # Walls
    Stock("Blade barrier", 6, False, lambda c: area(Shape.WALL, 20 * c.level, c.medium,
        kind="force",
        hazard=Hazard(dc=c.dc, damage=c.dice(6, 15), energy=Energy.FORCE, rounds=c.minutes),
        unplayed="its cover, and spell resistance")),
    Stock("Wall of fire", 4, False, lambda c: area(Shape.WALL, 20 * c.level, c.medium, kind="fire",
        hazard=Hazard(damage=f"2d6+{min(c.level, 20)}", energy=Energy.FIRE, repeats=True,
            rounds=c.level),
        unplayed="the heat on one side, spell resistance, and double to the undead")),
    Stock("Wall of force", 5, False, lambda c: area(Shape.WALL, 10 * c.level, c.close, kind="force",
        wall=Barrier(hp=20 * c.level, hardness=30, rounds=c.level))),
    Stock("Wall of ice", 4, False, lambda c: area(Shape.WALL, 10 * c.level, c.medium, kind="ice",
        wall=Barrier(hp=3 * c.level, rounds=c.minutes),
        unplayed="the cold in a breach, and a neighbour’s save to spoil it")),
    Stock("Wall of stone", 5, False, lambda c: area(Shape.WALL, 5 * c.level, c.medium,
        kind="masonry_wall", wall=Barrier(hp=15 * max(c.level // 4, 1), hardness=8, rises=5))),
)
# fmt: on
