"""A turn and the lab in the two engines that are not Chromium."""

import pytest

from e2e import engines

pytestmark = pytest.mark.services

_PANEL_COLOUR = 'return getComputedStyle(document.querySelector(".panel")).backgroundColor'


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def engine(request, tmp_path_factory):
    with getattr(engines, request.param)(tmp_path_factory.mktemp(request.param)) as started:
        yield started


def test_a_turn_is_played(server, engine):
    server.load_dice(20)
    engine.open(server.new_table())
    engine.press("Turn")
    engine.press("Turn left")
    engine.shows(".sides [aria-pressed=true]", "Left")
    engine.press("Go")
    engine.shows(".board [role=img]", "facing west")
    engine.shows("[role=log]", "20 + 18 = 38")
    assert engine.run(_PANEL_COLOUR) in ("rgb(253, 248, 236)", "rgb(38, 32, 28)")


def test_the_lab_walks_through_a_wide_turn(server, engine):
    engine.open(f"{server.url}/lab")
    engine.shows(".diagram", "Wide turn")
    engine.press("Show me how")
    for step in ("outer corner", "square", "far corner", "swing"):
        engine.press("Next")
        engine.shows(".walk h2", f"The {step}")
    assert engine.run('return document.querySelector("[data-rig] path").getBBox().width') > 0
