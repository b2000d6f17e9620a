"""The attack of opportunity that an overrun or a bull rush provokes."""

from msgspec.structs import replace

from wideturn.rules.collision.move import Move
from wideturn.rules.combat.attacks import Blow, aims_at, attack_of_opportunity, why_not_hit
from wideturn.rules.combat.damage import part_name
from wideturn.rules.combat.striking import strike
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.questions import NO, Choice, Option, Topic
from wideturn.rules.model.creature import Creature

THE_DRIVER = "The driver"


def offer_attack(move: Move, creature: Creature, wide: bool) -> None:
    play, vehicle = move.play, move.vehicle
    attack = attack_of_opportunity(creature, play.clock.reacted.count(creature.id))
    if attack is None or creature.is_ally_of(vehicle) or creature.id in move.offered_attack:
        return
    aimed = (Blow(creature, attack, vehicle, aim) for aim in aims_at(vehicle))
    blows = [(part_name(vehicle, blow.aim) or "Hull", blow) for blow in aimed]
    if (driver := play.board.driver(vehicle)) and not driver.hidden:
        blows.append((THE_DRIVER, Blow(creature, attack, driver)))

    def can_reach(blow: Blow) -> bool:
        """A wide turn sweeps the whole rig past her, though it has not yet left its place."""
        return (wide and blow.target is vehicle) or not why_not_hit(play.board, blow)

    options = [Option(str(n), name) for n, (name, blow) in enumerate(blows) if can_reach(blow)]
    if not options:
        return
    move.offered_attack.add(creature.id)
    question = Choice(
        who=creature.id,
        about=(vehicle.id,),
        prompt=f"{creature.title} can strike at {vehicle.title} as it comes.",
        topic=Topic.OPPORTUNITY,
        options=(Option(NO, "No attack"), *options),
    )
    if (choice := play.ask(question)) != NO:
        play.clock = replace(play.clock, reacted=(*play.clock.reacted, creature.id))
        strike(play, Rule.OPPORTUNITY, blows[int(choice)][1])
        if play.board.driver(move.vehicle) is None:
            move.driver = None
