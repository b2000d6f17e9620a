import msgspec

from wideturn.library import samples
from wideturn.rules.model.turn_state import TurnState
from wideturn.trial import Trial
from wideturn.web import limits, trials


def last_state(order):
    return msgspec.json.decode([*trials.stream(order)][-1])["state"]


def test_a_trial_is_stopped_at_its_time_limit(monkeypatch):
    monkeypatch.setattr(limits, "TRIAL_SECONDS", 0.05)
    assert (
        last_state(
            msgspec.json.encode((Trial(500), samples.street_chase(), TurnState(turn="wagon")))
        )
        == "out_of_time"
    )


def test_a_child_that_fails_is_reported_and_logged(caplog):
    assert last_state(b"no order") == "failed"
    assert "could not be tried" in caplog.text
