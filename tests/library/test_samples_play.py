import pytest

from wideturn.library.samples import SAMPLES
from wideturn.rules.engine.happenings import WentOver
from wideturn.rules.turn.game import new_game
from wideturn.simulation import play_out


@pytest.mark.parametrize("key", [key for key in SAMPLES if key != "blank"])
def test_a_sample_plays_itself_to_a_result_within_the_rules(key):
    deeds = list(play_out(new_game(SAMPLES[key]()), "0"))
    assert deeds[-1].game.clock.is_over
    told = [type(event) for one in deeds for event in one.events]
    assert WentOver not in told
