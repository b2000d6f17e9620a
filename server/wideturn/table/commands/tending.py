"""What is done on a piece's card: wounds, conditions, effects, switches and powers.

The GM tends anything, and a player her own pieces, whoever's turn it is.
"""

from collections.abc import Callable
from functools import partial

from wideturn.rules.combat.consequences import follow_changes
from wideturn.rules.combat.damage import Wound, grant_temporary, heal, hurt
from wideturn.rules.combat.effects import change_condition, end_effect, give_effect
from wideturn.rules.combat.repertoire import drop_power, keep_power, restore_powers
from wideturn.rules.combat.switches import drop_switch, keep_switch
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.play import Play
from wideturn.rules.model.attack import quality
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.effect import Effect, key_of
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.parts import WHOLE, Aim, PartName
from wideturn.rules.model.power import Power
from wideturn.rules.model.reading import read
from wideturn.rules.model.scene import Actor, Thing
from wideturn.rules.model.terms import Term
from wideturn.table.commands import messages
from wideturn.table.commands.draft import Draft
from wideturn.table.log.lines import Signed

_Affecting = messages.GiveEffect | messages.EndEffect | messages.SetCondition


def require_own(draft: Draft, id: str) -> None:
    """A hidden thing, a missing one and someone else's are refused alike."""
    if not draft.roster.controls(draft.viewer, draft.known.board, id):
        raise Refusal("forbidden", "That is not yours.")


def tend(draft: Draft, command: messages.Tending) -> None:
    amend_own(draft, command.id, partial(_tend, draft, command))


def amend_own(draft: Draft, id: str, change: Callable[[Play], None]) -> None:
    require_own(draft, id)
    try:
        draft.amend(change)
    except Refusal as refusal:
        if refusal.code != "under_way" or draft.viewer.is_gm:
            raise
        reason = "That would change a move that is under way. Try again once it is over."
        raise Refusal(refusal.code, reason) from None


def _tend(draft: Draft, command: messages.Tending, play: Play) -> None:
    thing, seat = play.board.thing(command.id), draft.viewer.seat
    rule = Rule.CARD if seat else Rule.GM
    with play.because(play.tell(Signed(rule, "", seat.name, seat.id)) if seat else None):
        match command:
            case messages.Harm(amount=amount):
                draft.sum_up("the damage to {}" if amount > 0 else "the healing of {}", thing.id)
                _harm(play, rule, thing, command)
            case messages.GiveTemporaryHp():
                draft.sum_up("{}’s temporary hit points", thing.id)
                grant_temporary(play, rule, play.board.get(Creature, thing.id), command.amount)
            case messages.KeepSwitch():
                draft.sum_up("the change to {}’s switches", thing.id)
                switch = read(command.effect, Effect)
                keep_switch(play, play.board.get(Creature, thing.id), switch, command.instead_of)
            case messages.DropSwitch():
                draft.sum_up("the change to {}’s switches", thing.id)
                drop_switch(play, play.board.get(Creature, thing.id), command.name)
            case messages.KeepPower() | messages.DropPower() | messages.RestorePowers():
                draft.sum_up("the change to {}’s powers", thing.id)
                _change_powers(play, play.board.get(Creature, thing.id), command)
            case _:
                what = "condition" if isinstance(command, messages.SetCondition) else "effect"
                draft.sum_up(f"the {what} on {{}}", thing.id)
                _affect(play, thing, command)
        follow_changes(play)
    play.board.check(play.now(thing))


def _change_powers(
    play: Play,
    creature: Creature,
    command: messages.KeepPower | messages.DropPower | messages.RestorePowers,
) -> None:
    if isinstance(command, messages.KeepPower):
        keep_power(play, creature, read(command.power, Power), command.instead_of)
    elif isinstance(command, messages.DropPower):
        drop_power(play, creature, command.name)
    else:
        restore_powers(play, creature)


def _harm(play: Play, rule: Rule, thing: Thing, command: messages.Harm) -> None:
    aim, amount = Aim(command.part, command.puller), command.amount
    if amount < 0:
        heal(play, rule, thing, Term("Healing", -amount), aim=aim)
        return
    wound = Wound(command.kind, (Term("Damage", amount),), tuple(map(quality, command.qualities)))
    hurt(play, rule, thing, wound, aim=aim)


def _affect(play: Play, piece: Thing, command: _Affecting) -> None:
    if not isinstance(piece, Actor):
        raise Refusal("effect", "Only a creature or a vehicle can have an effect or a condition.")
    aims = [Aim(PartName.PULLER, number) for number in dict.fromkeys(command.pullers)]
    for aim in aims or [WHOLE]:
        match command:
            case messages.GiveEffect():
                give_effect(play, piece, aim, read(command.effect, Effect))
            case messages.EndEffect():
                end_effect(play, piece, aim, key_of(command.name))
            case messages.SetCondition():
                change_condition(play, piece, aim, command.condition, command.on)
