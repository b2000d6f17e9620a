"""Laps, for a scene with a finish line."""

from math import ceil

from wideturn.rules.driving.circuit import circuit_of
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.happenings import Finished, Lapped
from wideturn.rules.engine.play import Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature
from wideturn.rules.model.grid import FEET, Rect
from wideturn.rules.model.scene import Race
from wideturn.rules.model.vehicle import Vehicle


def hero_of(board: Board, vehicle: Vehicle) -> Creature | None:
    """Its driver, if she is in sight and came from a stat block, as no stock driver does."""
    driver = board.driver(vehicle)
    return driver if driver and driver.stat_block and not board.hides(driver) else None


def count_laps(play: Play, before: Vehicle) -> None:
    """Crossing the line the wrong way takes a lap off, so only going round counts."""
    race, after = play.board.setting.race, play.now(before)
    if race is None or not (crossed := laps_made(play.board, race, before, after)):
        return
    after = play.change(after, laps=after.laps + crossed)
    if crossed > 0 and after.laps == race.laps:
        place = sum(rival.laps >= race.laps for rival in play.board.every(Vehicle))
        hero = hero_of(play.board, after)
        play.tell(Finished(Rule.RACE, after.id, place, hero.id if hero else ""))
    elif crossed > 0 and 0 < after.laps < race.laps:
        play.tell(Lapped(Rule.RACE, after.id, after.laps))


def laps_made(board: Board, race: Race, before: Vehicle, after: Vehicle) -> int:
    """The walls are looked at only once it has drawn level with the line."""
    if _is_beyond(race, before) == _is_beyond(race, after):
        return 0
    return crossing(circuit_of(board, race).line, before, after)


def _is_beyond(race: Race, vehicle: Vehicle) -> bool:
    (x, y), (fx, fy) = race.rect.centre, race.facing.vector
    nose_x, nose_y = vehicle.rig.nose(vehicle.pose).centre
    return (nose_x - x) * fx + (nose_y - y) * fy >= 0


def is_level_with(race: Race, ground: Rect) -> bool:
    """Whether the line would meet it, if that ran on for ever."""
    x, y, width, height = race.rect
    if race.facing.vector[1]:
        return ground.y < y + height and y < ground.y + ground.height
    return ground.x < x + width and x < ground.x + ground.width


def crossing(race: Race, before: Vehicle, after: Vehicle) -> int:
    (x, y), (fx, fy) = race.rect.centre, race.facing.vector
    (x1, y1), (x2, y2) = (v.rig.nose(v.pose).centre for v in (before, after))
    was, now = (x1 - x) * fx + (y1 - y) * fy, (x2 - x) * fx + (y2 - y) * fy
    if (was >= 0) == (now >= 0):
        return 0
    part = was / (was - now)
    aside = (x1 + (x2 - x1) * part - x) * fy + (y1 + (y2 - y1) * part - y) * fx
    if abs(aside) > (race.width if fy else race.height) / 2:
        return 0
    return 1 if now >= 0 else -1


def feet_behind(line: Race, vehicle: Vehicle) -> int | None:
    """How far its nose is from the line, if it stands before it and does not face away."""
    if _is_beyond(line, vehicle) or vehicle.facing is line.facing.opposite:
        return None
    (x, y), (fx, fy) = line.rect.centre, line.facing.vector
    nose_x, nose_y = vehicle.rig.nose(vehicle.pose).centre
    if abs((nose_x - x) * fy + (nose_y - y) * fx) > (line.width if fy else line.height) / 2:
        return None
    return ceil((x - nose_x) * fx + (y - nose_y) * fy) * FEET
