"""Newer figures for a creature who is on the board, as when she has gained a level."""

from typing import Any

from msgspec.structs import replace

from wideturn.library.statblocks.reader import read_blocks
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.play import Play
from wideturn.rules.model.creature import MAX_SWITCHES, Creature
from wideturn.rules.model.effect import key_of, named
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.power import MAX_POWERS, Power
from wideturn.rules.turn.amending import alter
from wideturn.rules.turn.naming import name_apart
from wideturn.table.commands import messages
from wideturn.table.commands.designs import from_figures
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.proposals import take_waiting

_KEPT = (
    *("id", "x", "y", "altitude", "aboard", "mount", "pace", "covered", "hidden"),
    *("npc", "side", "tactic", "initiative", "roll_off", "group", "note"),
    *("colour", "portrait", "conditions", "unready", "effects", "temporary_hp", "reckless"),
    *("stable", "shooting"),
)
"""What play and the GM have made of her, which no stat block tells."""


def update(draft: Draft, play: Play, command: messages.Update) -> None:
    old, new = play.board.thing(command.id), from_figures(command.figures)
    if not (isinstance(old, Creature) and isinstance(new, Creature)):
        raise Refusal("kind", "Only a creature can be updated, and only from a creature’s figures.")
    if command.seat:
        take_waiting(draft, command.seat)
    kept: dict[str, Any] = {name: getattr(old, name) for name in _KEPT}
    if old.name.rstrip(" 0123456789") == new.name:
        kept |= {"name": old.name, "kind": old.kind}
    own = (one for one in old.switches if not named(new.switches, one.name))
    kept["switches"] = (*new.switches, *own)[:MAX_SWITCHES]
    typed = _typed_powers(old, new)
    kept["powers"] = (*new.powers, *typed)[:MAX_POWERS]
    played = {key_of(one.name) for one in typed}
    kept["unplayed"] = tuple(one for one in new.unplayed if key_of(one) not in played)
    if new.driving is None:
        kept |= {"driving": old.driving, "trained": old.trained}
    new = replace(new, **kept, hp=_as_wounded(old, new.max_hp))
    alter(play, old, new)
    # An edit of the AC alone moves the flat-footed AC with it, but a block prints both.
    name_apart(play, play.change(play.now(new), flat_footed_ac=new.flat_footed_ac))
    draft.sum_up("the new figures of {}", old.id)
    if draft.roster.holder(old.id):
        draft.say(f"The GM updates the figures of {new.title}.", Rule.GM, new)


def _typed_powers(old: Creature, new: Creature) -> list[Power]:
    """Those that came from neither block."""
    try:
        read = [one.thing for one in read_blocks(old.stat_block)]
    except Refusal:
        read = []
    pasted = (one for thing in (*read, new) if isinstance(thing, Creature) for one in thing.powers)
    names = {key_of(one.name) for one in pasted}
    return [one for one in old.powers if key_of(one.name) not in names]


def _as_wounded(old: Creature, max_hp: int) -> int:
    """New figures neither fell her nor raise her."""
    return max(max_hp - (old.max_hp - old.hp), 1) if old.hp > 0 else old.hp
