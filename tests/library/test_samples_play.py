import pytest

from wideturn.library.samples import SAMPLES
from wideturn.rules.engine.events import Happened, Happening
from wideturn.rules.turn.game import new_game
from wideturn.simulation import play_out


@pytest.mark.parametrize("key", [key for key in SAMPLES if key != "blank"])
def test_a_sample_plays_itself_to_a_result_within_the_rules(key):
    deeds = list(play_out(new_game(SAMPLES[key]()), "0"))
    assert deeds[-1].game.clock.is_over
    told = [event.what for one in deeds for event in one.events if isinstance(event, Happened)]
    assert Happening.GOES_OVER not in told
