"""Towns and country roads from a seed."""

from itertools import combinations

import pytest

from tests.tactics.runs import Run, add, reach
from wideturn.library import roads
from wideturn.library.roads import Layout
from wideturn.rules.model.board import Board
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.scene import Scene

LAYOUTS = pytest.mark.parametrize("layout", Layout)


@LAYOUTS
def test_a_seed_gives_one_map_whether_extended_or_laid_out_whole(layout):
    whole = roads.lay_out(layout, 7, 3)
    assert roads.extend(roads.extend(roads.lay_out(layout, 7, 1))) == whole
    assert roads.lay_out(layout, 8, 3).objects != whole.objects


@LAYOUTS
@pytest.mark.parametrize("seed", range(4))
def test_nothing_overlaps_and_both_ends_are_clear(layout, seed):
    things = Board.of(roads.lay_out(layout, seed)).things.values()
    blocks = [roads.entrance(layout, seed), roads.far_end(layout, seed, 2)]
    blocks += [thing.rect for thing in things]
    assert not any(one.overlaps(other) for one, other in combinations(blocks, 2))


def test_a_row_of_houses_is_separate_houses():
    houses = [thing for thing in roads.lay_out(Layout.TOWN, 1).objects if thing.kind == "building"]
    sides = {side for house in houses for side in (house.width, house.height)}
    assert 3 <= min(sides) <= max(sides) <= 8


@pytest.mark.parametrize(("layout", "stretches"), [(Layout.TOWN, 1), (Layout.ROAD, 7)])
def test_a_heavy_wagon_and_its_team_can_drive_from_end_to_end(layout, stretches):
    board, (x, y, _, _) = Board.of(roads.lay_out(layout, 3, stretches)), roads.entrance(layout, 3)
    goal = reach(*roads.far_end(layout, 3, stretches))
    run = Run(add(board, "W", "heavy_wagon", x, y + 2, "east", 20, goal))
    run.to_the_area()
    assert not run.met


def test_what_cannot_be_laid_out_is_refused():
    with pytest.raises(Refusal, match="no town or country road to extend"):
        roads.extend(Scene())
    with pytest.raises(Refusal, match="cannot be any longer"):
        roads.lay_out(Layout.TOWN, 1, 10**9)
    with pytest.raises(Refusal, match="A seed is a whole number"):
        roads.lay_out(Layout.TOWN, -1)
