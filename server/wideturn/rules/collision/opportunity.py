"""The attack of opportunity that an overrun or a bull rush provokes."""

from msgspec.structs import replace

from wideturn.rules.collision.move import Move
from wideturn.rules.combat.attacks import Blow, aims_at, strike
from wideturn.rules.combat.damage import part_name
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.questions import NO, Choice, Option, Topic
from wideturn.rules.model.creature import Condition, Creature

THE_DRIVER = "The driver"


def offer_attack(move: Move, creature: Creature) -> None:
    play, vehicle = move.play, move.vehicle
    attack = next((attack for attack in creature.attacks if not attack.range), None)
    if (
        attack is None
        or Condition.FLAT_FOOTED in creature.conditions
        or creature.is_ally_of(vehicle)
        or creature.id in (*play.clock.reacted, *move.offered_attack)
    ):
        return
    move.offered_attack.add(creature.id)
    aims = aims_at(vehicle)
    blows = [Blow(creature, attack, vehicle, aim) for aim in aims]
    names = [part_name(vehicle, aim) or "Hull" for aim in aims]
    if (driver := play.board.driver(vehicle)) and not driver.hidden:
        blows.append(Blow(creature, attack, driver))
        names.append(THE_DRIVER)
    question = Choice(
        who=creature.id,
        about=(vehicle.id,),
        prompt=f"{creature.title} can strike at {vehicle.title} as it comes.",
        topic=Topic.OPPORTUNITY,
        options=(Option(NO, "No attack"), *(Option(str(n), name) for n, name in enumerate(names))),
    )
    if (choice := play.ask(question)) != NO:
        play.clock = replace(play.clock, reacted=(*play.clock.reacted, creature.id))
        strike(play, Rule.OPPORTUNITY, blows[int(choice)])
        if play.board.driver(move.vehicle) is None:
            move.driver = None
