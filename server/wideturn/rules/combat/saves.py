"""Saving throws, and the skills that the table rolls."""

from wideturn.rules.driving.checks import drivers_modifier
from wideturn.rules.engine.dice import Check
from wideturn.rules.engine.events import Attempt, Tried
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Purpose
from wideturn.rules.model.board import Board
from wideturn.rules.model.body import Body
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.effect import SaveKind
from wideturn.rules.model.modifiers import Stat, Style
from wideturn.rules.model.parts import WHOLE, Aim, PartName
from wideturn.rules.model.scene import Actor
from wideturn.rules.model.terms import Term, terms, total
from wideturn.rules.model.vehicle import Vehicle


def vehicle_save(board: Board, vehicle: Vehicle, kind: SaveKind) -> tuple[Term, ...]:
    driver = board.driver(vehicle)
    own = terms(
        ("Base save", vehicle.base_save, True),
        ("Half its driver", total(drivers_modifier(driver)) // 2, driver),
        ("Broken", -2, vehicle.broken),
    )
    return own + vehicle.modifiers(Stat(kind))


def saving_throw(board: Board, who: Body | Vehicle, kind: SaveKind, *against: Term) -> Check:
    """The check for a save, with her conditions as they are at this moment."""
    if isinstance(who, Vehicle):
        return Check(vehicle_save(board, who, kind), against, naturals=True)
    printed = {
        SaveKind.FORTITUDE: who.fortitude,
        SaveKind.REFLEX: who.reflex,
        SaveKind.WILL: who.will,
    }
    stiff = kind is SaveKind.REFLEX and who.helpless and who.nimbleness
    bonus = (
        Term(kind.capitalize(), printed[kind]),
        *who.modifiers(Stat(kind)),
        *terms(("No nimbleness", -who.nimbleness, stiff)),
    )
    return Check(bonus, against, naturals=True)


def saves(
    play: Play,
    rule: str,
    piece: Actor,
    kind: SaveKind,
    *against: Term,
    aim: Aim = WHOLE,
    why: str = "",
) -> bool:
    """Rolls it, for the piece or for one of its team. A puller's is rolled by its vehicle. `why`
    says what it is for, as in "against Web", to whoever rolls real dice and in the log.
    """
    piece = play.now(piece)
    puller = (
        piece.team[aim.puller]
        if isinstance(piece, Vehicle) and aim.part is PartName.PULLER
        else None
    )
    name, check = (
        puller.name if puller else None,
        saving_throw(play.board, puller or piece, kind, *against),
    )
    prompt = f"{name or piece.title}'s {kind.capitalize()} save {why}".strip()
    prompt += f" (in {piece.title}’s team)" * bool(puller)
    rolled = play.d20(Purpose.SAVE, check, piece, prompt)
    return play.tell(Tried(rule, piece.id, Attempt(kind), rolled, puller=name, why=why)).success


def acrobatics(creature: Creature) -> tuple[Term, ...]:
    return Term("Acrobatics", creature.acrobatics), *creature.modifiers(Stat.SKILLS, Stat.AGILITY)


def riding(creature: Creature) -> tuple[Term, ...]:
    return Term("Ride", creature.ride), *creature.modifiers(Stat.SKILLS, Stat.AGILITY)


def rollable(board: Board, creature: Creature) -> dict[str, tuple[Term, ...]]:
    """Her saves, CMB and skills by name, with what her conditions and effects do to each."""
    found = {kind.capitalize(): saving_throw(board, creature, kind).bonus for kind in SaveKind}
    grapple = creature.modifiers(Stat.ATTACK, style=Style.MELEE)
    found["Manoeuvre (CMB)"] = (Term("CMB", creature.cmb), *grapple)
    found |= {"Acrobatics": acrobatics(creature), "Ride": riding(creature)}
    if creature.driving is not None:
        found["Driving"] = drivers_modifier(creature)
    for skill in creature.other_skills:
        own = Term(skill.name, skill.bonus)
        found.setdefault(skill.name, (own, *creature.modifiers(Stat.SKILLS)))
    return found
