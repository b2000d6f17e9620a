"""Following every hint and proposal through the samples, and holding each to what then happens."""

import re
from random import Random

import pytest

from tests.table.evening import Evening, sent
from wideturn.library import samples
from wideturn.rules.driving.path import Path
from wideturn.rules.engine.questions import Choice
from wideturn.table.autopilot import is_playing_out
from wideturn.tactics.propose import respond
from wideturn.web import pacing

STUTTER = re.compile(r"\b(\w+) \1\b|boards .*, then boards ")
TURNS = re.compile(r"\b(turns (left|right)|goes hard to)\b")
TEAM = {"propulsion": ["pulled"], "team": [{"hp": 90}], "team_length": 1}


@pytest.mark.parametrize("name", samples.WITH_RIVALS)
def test_hints_lead_to_a_result_and_each_is_true_of_its_move(store, name):
    dice = Random(1)
    scene = samples.for_one(samples.SAMPLES[name]())
    night = Evening(
        store, scene, lambda roll: sum(dice.randint(1, roll.sides) for _ in range(roll.number))
    )
    gm, last = night.gm, None
    while not (view := gm.view)["result"]:
        assert view["round"] <= 20
        if is_playing_out(night.state.game, night.state.roster):
            pacing._step(night.table, night.state.marks.played, enough=False)
            continue
        if isinstance(question := night.state.question, Path) or not view["help"]:
            gm.answer(sent(respond(night.state.board, question, True))) if question else gm.do(
                "end_turn"
            )
            continue
        hint = gm.ask("advice")
        text, command = hint["text"], hint.get("command", {})
        assert not STUTTER.search(text)
        if command.get("type") == "drive":
            turned = hint["ghost"]["facing"] != night[hint["who"]].facing
            assert turned == bool(TURNS.search(text)), text
        if "fight the fire" in text:
            assert (text, view["round"]) != last
        last = text, view["round"]
        gm.do("follow_tactic") if view["help"] == "proposes" else gm.send(command)


def test_there_is_a_hint_for_a_team_that_balks(table):
    night = table("#\n.\nW\nW", W={"speed": 20, "side": "Party", **TEAM})
    night.gm.do("configure", fields={"objective": {"kind": "reach", "area": {"x": 0, "y": -30}}})
    ana = night.join("Ana", "W")
    ana.drive("keep_going", hold_course=True)
    assert isinstance(night.state.question, Choice)
    hint = ana.ask("advice")
    assert hint["text"] == "Rein in to a stop."
    ana.send(hint["command"])
    assert (night["W"].speed, night.state.question) == (0, None)
