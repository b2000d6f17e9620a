"""Placing a hazard, such as a spell of grease."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from wideturn.rules.engine.book import Rule
from wideturn.rules.engine.happenings import PlacedHazard
from wideturn.rules.engine.play import Aftermath, Play
from wideturn.rules.model.board import Board
from wideturn.rules.model.clock import ActionsSpent, Clock
from wideturn.rules.model.fields import Name
from wideturn.rules.model.grid import FEET
from wideturn.rules.model.hazard import Hazard
from wideturn.rules.model.obstacle import Object
from wideturn.rules.model.scene import Block
from wideturn.rules.turn.act import Act, spare_id

WIDEST_HAZARD = 24


class PlaceHazard(Act, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=80)]
    block: Block
    hazard: Hazard
    kind: Name = ""

    rule = Rule.HAZARD
    cost = ActionsSpent(standard=1)

    def why_not(self, board: Board, clock: Clock) -> str | None:
        fits = max(self.block.width, self.block.height) <= WIDEST_HAZARD
        return None if fits else f"A hazard is at most {WIDEST_HAZARD * FEET} ft across"

    def carry_out(self, play: Play) -> None:
        board, creature = play.board, self.actor(play.board)
        id = spare_id(board, f"hazard-{play.clock.round}")
        looks = {"name": self.name, "kind": self.kind, **asdict(self.block)}
        # It reaches up to her, so that it also catches whatever flies at her height.
        rises = board.altitude(creature)
        area = play.put(Object(id=id, hp=1, hazard=self.hazard, rises=rises, **looks))
        board.check_count()
        play.tell(PlacedHazard(self.rule, self.id, id))
        play.owe(Aftermath.SPRING, area)
