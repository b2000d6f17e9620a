"""What a power puts on the ground or on a deck: a hazard, a wall, or its own caster."""

from itertools import count

from msgspec.structs import replace

from wideturn.rules.combat.aboard import set_down
from wideturn.rules.combat.areas import Casting, bounds, deck_under
from wideturn.rules.combat.hazards import land, spring
from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.events import Shift, Shifted
from wideturn.rules.engine.happenings import Conjured
from wideturn.rules.engine.play import Play
from wideturn.rules.model.area import Square, blocks_of
from wideturn.rules.model.grid import Rect
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.power import Power, Shape
from wideturn.rules.model.space import free_deck, free_ground, onto


def leave_behind(play: Play, casting: Casting, squares: list[Square]) -> None:
    """If a deck has half of it or more, that part rides along. Any rest stays on the ground."""
    _, power, at, altitude = casting[:4]
    if not (squares and (power.hazard or power.wall)):
        return
    # The middle of a wall says where it stands, since it stops at the edge of a deck.
    place = Rect(*at) if power.shape is Shape.WALL else bounds(squares)
    deck = None if power.hazard and power.hazard.fog else deck_under(play.board, place, altitude)
    aboard = {one for one in squares if deck and deck.hull.overlaps(Rect(*one))}
    blank = Object(id="new", name=power.name, kind=power.kind, x=0, y=0, hp=1)
    if deck and aboard:
        _conjure(play, power, replace(blank, aboard=deck.id), sorted(aboard))
    if rest := [one for one in squares if one not in aboard]:
        _conjure(play, power, replace(blank, altitude=altitude), rest)


def teleport(play: Play, casting: Casting) -> None:
    """She leaves any mount behind, and appears on the nearest free place."""
    board, caster = play.board, play.now(casting.caster)
    place = caster.rect._replace(x=casting.at[0], y=casting.at[1])
    if deck := deck_under(board, Rect(*casting.at), casting.altitude):
        place = free_deck(board, deck, place, caster) or onto(deck.hull, place)
    else:
        place = free_ground(board, place, caster)
    set_down(play, Rule.POWER, caster, place, deck)
    play.change(caster, altitude=0)
    play.tell(Shifted(Rule.POWER, caster.id, Shift.TELEPORTED, place, 0))
    land(play, caster)


def _conjure(play: Play, power: Power, blank: Object, squares: list[Square]) -> None:
    # The ids hold no other, which might be that of something hidden.
    stem = f"{'wall' if power.wall else 'hazard'}-{play.clock.round}"
    ids = (id for number in count(1) if (id := f"{stem}-{number}") not in play.board.things)
    if wall := power.wall:
        section = replace(blank, solid=True, hp=wall.hp, max_hp=wall.hp, hardness=wall.hardness)
        section = replace(section, rises=wall.rises, rounds=wall.rounds)
        own = [next(ids) for _ in squares]
        section = replace(section, row=own[0])
        made = [
            play.put(replace(section, id=id, x=x, y=y))
            for id, (x, y) in zip(own, squares, strict=True)
        ]
    else:
        x, y, width, height = bounds(squares)
        covers = tuple(one.moved(-x, -y) for one in blocks_of(squares))
        area = replace(blank, id=next(ids), x=x, y=y, width=width, height=height)
        covers = covers if len(covers) > 1 else ()
        made = [play.put(replace(area, hazard=power.hazard, covers=covers))]
    play.board.check_count()
    play.tell(Conjured(Rule.POWER, made[0].id, blank.aboard or ""))
    if power.hazard:
        spring(play, made[0])
