from functools import partial

import pytest
from msgspec.structs import replace

from tests.rules.drawing import draw
from wideturn.library.catalogue import build_vehicle
from wideturn.rules.driving import modes
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.part_conditions import with_part_conditions

as_driven = partial(modes.as_driven, draw())


def test_a_galley_takes_to_its_oars_only_at_a_speed_that_they_allow():
    galley = as_driven(replace(build_vehicle("galley"), speed=60), "oars")
    assert (galley.max_speed, galley.acceleration, galley.crew_needed) == (60, 15, 160)
    with pytest.raises(Refusal, match="slow to 60 ft"):
        as_driven(replace(build_vehicle("galley"), speed=65), "oars")


def test_a_sleigh_under_sail_leaves_its_team_and_its_hull_stays_put():
    pulled = build_vehicle("sleigh")
    sailed = as_driven(pulled, "sails")
    assert (sailed.rect, sailed.pullers) == (pulled.hull, ())
    assert as_driven(sailed, "team") == pulled


def test_a_mode_keeps_the_figures_that_the_gm_gave_it():
    rowed = replace(as_driven(build_vehicle("warship"), "oars"), max_speed=90)
    assert as_driven(as_driven(rowed, "sails"), "oars").max_speed == 90


def test_torn_sails_count_only_under_sail():
    ship = build_vehicle("warship")
    sails = replace(ship.parts.propulsion, hp=399)
    torn = with_part_conditions(replace(ship, parts=replace(ship.parts, propulsion=sails)))
    rowed = as_driven(torn, "oars")
    assert (torn.top_speed, rowed.top_speed, as_driven(rowed, "sails").top_speed) == (75, 60, 75)
