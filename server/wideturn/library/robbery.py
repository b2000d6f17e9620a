"""The Stagecoach robbery: a party of level 7, against riders, a sorcerer and a drake."""

from msgspec.structs import replace

from wideturn.library.creatures import FOES, PARTY
from wideturn.library.effects import EFFECTS
from wideturn.library.spells import stock_power
from wideturn.library.stage import Fields, Stage
from wideturn.rules.model.attack import Attack, Energy
from wideturn.rules.model.creature import Feat
from wideturn.rules.model.effect import Save, SaveKind
from wideturn.rules.model.grid import Facing
from wideturn.rules.model.objective import Arrive
from wideturn.rules.model.power import Power, Powers, Shape, Victims
from wideturn.rules.model.protection import Evasion
from wideturn.rules.model.scene import Contacts, Scene, Terrain
from wideturn.rules.model.size import Size
from wideturn.rules.model.tactic import Area, Conduct, ReachArea

_FIGURES = ("hp", "ac", "touch_ac", "flat_footed_ac", "cmb", "cmd", "fortitude", "reflex", "will")


def _figures(*row: int, **more: object) -> Fields:
    return dict(zip(_FIGURES, row, strict=True)) | {"max_hp": row[0]} | more


def _spells(level: int, ability: int, ray: int, uses: dict[str, int]) -> Powers:
    return tuple(stock_power(name, level, ability, ray, uses=n) for name, n in uses.items())


def _weapon(name: str, bonus: int, damage: str, **more: object) -> Attack:
    fields: Fields = {"qualities": ("magic",)} | more
    return Attack(name=name, bonus=bonus, damage=damage, **fields)


_CROSSBOW = Attack(
    name="Light crossbow", bonus=5, damage="1d8", range=80, threat=19, from_prone=True
)
_WIZARD = {"Ice storm": 1, "Fireball": 2, "Haste": 1, "Scorching ray": 2, "Web": 1}
_CLERIC = {"Prayer": 1, "Searing light": 2, "Hold person": 2, "Cure moderate wounds": 2}
_CHANNEL = replace(stock_power("Channel: heal", 7, 2, uses=5), victims=Victims.ALLIES)

# fmt: off
_PARTY: dict[str, Fields] = {
    "Fenn": _figures(60, 20, 15, 15, 9, 24, 7, 10, 4, kind="archer", colour="green", initiative=17,
        attacks=(_weapon("Longbow", 13, "1d8+3", range=110, multiplier=3, again=(8,)),),
        switches=(EFFECTS["Rapid Shot"], EFFECTS["Deadly Aim"])),
    "Ilka": _figures(38, 16, 12, 14, 2, 15, 4, 5, 7, kind="mage", colour="purple", initiative=13,
        attacks=(_CROSSBOW,),
        powers=_spells(7, 4, 5, _WIZARD | {"Magic missile": 3, "Grease": 1})),
    "Tobin": _figures(56, 20, 11, 19, 7, 18, 8, 4, 10, kind="priest", colour="gold", initiative=9,
        attacks=(_weapon("Mace", 8, "1d8+3"), _CROSSBOW),
        powers=(_CHANNEL, *_spells(7, 4, 6, _CLERIC))),
    "Hrothga": _figures(78, 18, 12, 16, 11, 23, 9, 5, 4, kind="barbarian", colour="teal",
        initiative=7, speed=40, acrobatics=11, powers=(stock_power("Rage", 7, 0),),
        attacks=(_weapon("Greataxe", 13, "1d12+7", multiplier=3, again=(8,)),
                 Attack(name="Javelin", bonus=9, damage="1d6+4", range=30, increments=5)),
        switches=(EFFECTS["Power Attack"],)),
}
_ROGUE = _figures(49, 19, 15, 14, 6, 21, 4, 10, 3, kind="rogue", acrobatics=14, sneak="4d6",
    evasion=Evasion.EVASION, feats=(Feat.SKILLED_DRIVER,), initiative=20,
    attacks=(_weapon("Rapier", 10, "1d6+2", threat=18),
             _weapon("Hand crossbow", 10, "1d4+1", range=30, threat=19, from_prone=True)))
_BANDIT = _figures(34, 17, 13, 14, 6, 19, 6, 6, 2, kind="bandit", ride=10, acrobatics=9,
    attacks=(Attack(name="Shortbow", bonus=8, damage="1d6+2", range=70, multiplier=3),
             Attack(name="Sabre", bonus=7, damage="1d8+2", threat=18)))
_SORCERER = _figures(41, 17, 13, 15, 3, 16, 4, 5, 6, ride=8, attacks=(_CROSSBOW,),
    powers=_spells(6, 4, 5, {"Lightning bolt": 1, "Scorching ray": 2, "Magic missile": 4}))
_DRAKE = _figures(68, 18, 10, 17, 12, 23, 8, 6, 5, kind="dragon", size=Size.LARGE, legs=4,
    speed=20, fly=80, altitude=30, reach=10,
    immune=("fire", "paralyzed"), vulnerable=(Energy.COLD,),
    attacks=(Attack(name="Bite", bonus=11, damage="2d6+5", routine=1),
             Attack(name="Tail", bonus=6, damage="1d8+2", routine=1)),
    powers=(Power(name="Breath weapon", shape=Shape.CONE, size=30, damage="4d6",
                  energy=Energy.FIRE, save=Save(SaveKind.REFLEX, 16, half=True), recharge="1d4"),))
# fmt: on


def stagecoach_robbery() -> Scene:
    goal = "Get the coach to the fort by the end of round 10."
    stage = Stage(Terrain.GRASS, goal, wide_turns=True, contacts=Contacts.ONCE_PER_MOVE)
    stage.paint(Terrain.ROAD, (-90, 20, 160, 5), (65, 0, 5, 20), (70, 0, 50, 5))
    stage.paint(Terrain.MUD, (38, 26, 9, 2), (72, 12, 4, 5))
    for x, y in (
        *((-8, 14), (3, 29), (12, 14), (24, 28), (30, 15), (44, 14), (53, 29), (58, 13), (60, 6)),
        *((74, 25), (76, 18), (80, 8), (88, -5), (92, 9), (60, -3), (72, -6), (100, 8)),
    ):
        stage.object("tree", x, y)
    stage.object("unworked_stone", 50, 15, name="Boulder")
    stage.object("hewn_stone", 106, -12, 2, 11)
    stage.object("hewn_stone", 106, 6, 2, 11)
    fort = Area(x=108, y=-2, width=10, height=9)
    stage.judge_by(Arrive(side=PARTY, pieces=("coach",), area=fort, rounds=10))
    fields: Fields = {
        "name": "Coach",
        "speed": 25,
        "colour": "blue",
        "tactic": ReachArea(area=fort),
    }
    coach = stage.vehicle("coach", "carriage", 14, 21, Facing.EAST, **fields)
    tough = (
        replace(one, hp=38, max_hp=38, ac=16, flat_footed_ac=14, reflex=7) for one in coach.team
    )
    stage.put(coach := replace(coach, team=tuple(tough)))
    stage.at_the_reins(coach, "Mara", 15, **_ROGUE)
    seats = ((14, 21), (14, 22), (15, 21), (15, 22))
    for (name, own), (x, y) in zip(_PARTY.items(), seats, strict=True):
        fields = {"aboard": "coach", "driving": 8, "tactic": Conduct.ATTACK} | own
        stage.creature("person", name, x, y, **fields)
    foe: Fields = {"side": FOES, "npc": True, "colour": "red"}
    riders = (
        (-2, 16, Conduct.ALONGSIDE),
        (-4, 27, Conduct.BOARD),
        (-14, 17, Conduct.PURSUE),
        (-16, 26, Conduct.PURSUE),
    )
    steed = foe | {"hp": 26, "max_hp": 26}
    for number, (x, y, conduct) in enumerate(riders, 1):
        horse = stage.creature("horse", f"Courser {number}", x, y, **steed)
        fields = {"mount": horse, "group": "Bandits", "initiative": 15, "tactic": conduct}
        stage.creature("person", f"Bandit {number}", x, y, **_BANDIT | foe | fields)
    horse = stage.creature("horse", "Black mare", -24, 21, **steed)
    fields = {"mount": horse, "initiative": 11, "tactic": Conduct.PURSUE}
    stage.creature("mage", "Vesk", -24, 21, **_SORCERER | foe | fields)
    fields = {"initiative": 8, "tactic": Conduct.ATTACK}
    stage.creature("ogre", "Drake", -8, 6, **_DRAKE | foe | fields)
    return stage.scene(
        "Stagecoach robbery", "Five heroes with spells. Bandits ride after them, and a drake flies."
    )
