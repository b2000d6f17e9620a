import msgspec
import pytest

from wideturn.library.catalogue import DESIGNS, PULLERS, build_vehicle
from wideturn.rules.engine.book import BOOK, Rule
from wideturn.rules.model.reading import read
from wideturn.rules.model.vehicle import Vehicle


def test_all_19_vehicles_keep_to_the_scene_format_with_any_team():
    assert len(DESIGNS) == 19
    for vehicle in (build_vehicle(kind, puller) for kind in DESIGNS for puller in PULLERS):
        assert read(msgspec.to_builtins(vehicle), Vehicle) == vehicle


def test_hit_points_follow_the_hull_but_for_three():
    odd = {
        kind for kind, design in DESIGNS.items() if design.hp != 15 * design.width * design.length
    }
    assert odd == {"steam_giant", "rowboat", "glider"}


@pytest.mark.parametrize(
    ("kind", "puller", "figures"),
    [
        ("cart", "horse", (90, 45, 2, 1)),
        ("cart", "pony", (70, 35, 1, 2)),
        ("carriage", "aurochs", (80, 40, 2, 2)),
        ("heavy_wagon", "horse", (100, 25, 2, 1)),
        ("sleigh", "riding_dog", (80, 20, 1, 4)),
    ],
)
def test_a_pulled_vehicles_figures_follow_its_team(kind, puller, figures):
    built = build_vehicle(kind, puller)
    assert (built.max_speed, built.acceleration, built.team_length, len(built.team)) == figures


def test_every_rule_has_a_citation():
    assert set(BOOK) == set(Rule)
