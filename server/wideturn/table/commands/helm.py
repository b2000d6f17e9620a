"""A stock driver makes way for whoever is given her place, or is fit for it."""

import re

from msgspec.structs import replace

from wideturn.library.catalogue import DESIGNS
from wideturn.rules.driving.checks import is_hard_to_drive, with_skill_for
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.happenings import Mended
from wideturn.rules.engine.play import Play
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.space import onto
from wideturn.rules.model.tactic import Conduct
from wideturn.rules.model.vehicle import Travels, Vehicle
from wideturn.rules.turn.acts.reins import why_not_drive
from wideturn.rules.turn.amending import alter, remove
from wideturn.table.commands.adding import is_stock_driver
from wideturn.table.seats import Roster

_ABLE = 10
"""The skill that makes DC 20 more often than not."""
_IN_CHARGE = re.compile(r"\b(captain|pilot|helmsman|skipper|coachman|driver|charioteer)\b", re.I)


def take_command(play: Play, roster: Roster, newcomer: Creature, aimed: Rect | None = None) -> None:
    """In preparation, one who has the skill takes the stock driver's place as she is set down.
    A monster does so only on a ship, and a middling driver leaves a coach to its coachman.

    A foe's ship is full of sailors, so there she must be named as its captain, or `aimed` at the
    pilot's own square.
    """
    board, newcomer = play.board, play.now(newcomer)
    deck = board.carrier(newcomer)
    if not (deck and play.clock.preparing and newcomer.is_ally_of(deck)):
        return
    driver = board.driver(deck)
    skill = with_skill_for(newcomer, deck).driving if newcomer.other_skills else None
    able = _ABLE + deck.variant.hard_propulsion * is_hard_to_drive(deck)
    any_will_do = deck.berth or (deck.kind in DESIGNS and DESIGNS[deck.kind].owner_drives)
    skilled = skill is not None and (skill >= able or any_will_do)
    fit = newcomer.can_act and not why_not_drive(board, newcomer)
    likely = (deck.berth or not newcomer.npc) and (deck.hidden or not newcomer.hidden)
    if not (fit and driver and _is_stand_in(roster, driver)):
        return
    on_her_square = bool(aimed and aimed.overlaps(driver.rect))
    # Her name says that the GM expects her to drive.
    named = _IN_CHARGE.search(newcomer.name) and not is_stock_driver(newcomer)
    if skilled and likely and (on_her_square or named or not newcomer.npc):
        give_the_helm(play, deck, newcomer)
        hand_over_the_seat(play, roster, deck)
    elif skill is not None and likely and deck.berth and skill >= able:
        text = f"{driver.title} keeps the helm. To give it to {newcomer.title} ({skill:+}), "
        play.tell(Mended(Rule.GM, "", f"{text}use “Pilot {deck.title}” on her card."))
    elif not skilled and (named or (deck.berth and on_her_square)):
        has = "no skill" if skill is None else f"only {skill:+}"
        text = f"{newcomer.title} has {has} for {deck.title}, so {driver.title} "
        text += "keeps the helm." if deck.travels is Travels.WATER else "goes on driving."
        play.tell(Mended(Rule.GM, "", text))


def give_the_helm(play: Play, vehicle: Vehicle, heir: Creature) -> None:
    alter(play, vehicle, replace(vehicle, driver=heir.id))
    _keep_her_at_the_helm(play, vehicle, play.now(heir))


def _keep_her_at_the_helm(play: Play, vehicle: Vehicle, heir: Creature) -> None:
    """There, the tactic of boarding would heave her own ship to."""
    if vehicle.berth and heir.tactic is Conduct.BOARD:
        play.change(heir, tactic=Conduct.ATTACK)


def _is_stand_in(roster: Roster, driver: Creature) -> bool:
    return is_stock_driver(driver) and not roster.holder(driver.id)


def hand_over_the_seat(play: Play, roster: Roster, before: Vehicle) -> None:
    """In preparation, a stock driver leaves once someone else is given her place. Any other
    changes seats with her.
    """
    replaced = before.driver and play.now(before).driver not in (None, before.driver)
    if not (before.driver and replaced and play.clock.preparing):
        return
    if _is_stand_in(roster, driver := play.board.get(Creature, before.driver)):
        remove(play, driver)
        heir = play.board.get(Creature, play.now(before).driver or "")
        _keep_her_at_the_helm(play, before, heir)
        seat = onto(before.hull, heir.rect._replace(x=driver.x, y=driver.y))
        play.change(heir, x=seat.x, y=seat.y)
        what = "takes the helm of" if before.berth else "drives"
        who = "pilot" if before.berth else "driver"
        text = f"{heir.title} {what} {before.title}, and the stock {who} leaves."
        play.tell(Mended(Rule.GM, "", text))
    else:
        change_seats(play, before, driver)


def change_seats(play: Play, vehicle: Vehicle, former: Creature) -> None:
    """With the new driver, if she is in the driving seat and they are of a size."""
    heir = play.board.get(Creature, play.now(vehicle).driver or "")
    seat = heir.rect._replace(x=vehicle.driving_seat.x, y=vehicle.driving_seat.y)
    if former.aboard == vehicle.id and former.rect == seat:
        play.change(former, x=heir.x, y=heir.y)
        play.change(heir, x=former.x, y=former.y)
