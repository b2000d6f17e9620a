"""Every event has words, and one that has not said who may know of it is withheld."""

import msgspec
import pytest

from tests.rules.drawing import draw, take_turn
from wideturn.rules.engine import happenings, sea_events
from wideturn.rules.engine.events import Event, ForGm, Hurt, Met, Private, Sighted, Stopped
from wideturn.rules.engine.happenings import BeganFullAttack, Ended, Leapt, Spread
from wideturn.rules.model.turn_state import TurnState
from wideturn.secrecy.known import known_to_players
from wideturn.secrecy.witness import Witness
from wideturn.table.log.phrases import phrase

KINDS = [
    one
    for module in (happenings, sea_events)
    for one in vars(module).values()
    if getattr(one, "__module__", "") == module.__name__
]
WORDED_ELSEWHERE = (sea_events.Contested, BeganFullAttack, Ended, Leapt, Spread)

PUBLIC = {
    *("rule", "subject", "cause", "target", "by", "cargo", "deck", "gunner", "hazard", "mount"),
    *("over", "quarry", "vehicle", "puller", "part", "bank", "engine", "effect", "power", "name"),
    *("altitude", "area", "backward", "bearing", "blocks", "climbs", "feet", "heading", "how"),
    *("pose", "rect", "side", "slide", "speed", "step", "turns", "way", "wide", "wind", "mode"),
    *("afloat", "caught", "condition", "conditions", "count", "ending", "gained", "lap", "look"),
    *("hero", "moves", "place", "readies", "round", "rounds", "spell", "state", "struck", "tied"),
    *("cited", "seat", "swum", "text", "left", "by_hand", "gist", "fooled", "early", "foes"),
    *("into_irons", "finished"),
}
"""Fields that hold nothing but what anyone who watches can see."""
VETTED = {
    "LeftOut": "why nobody",
    "Acted": "action driver rolled success speed_before speed name",
    "Attacked": "ranged rolled confirmation concealment indirect plus weapon partner",
    "Fired": "own_turn swivelled",
    "Hurt": "parts defences amount living dice attacker blunted worsened temporary lent_by",
    "Met": "maneuver rolled provokes",
    "Provoked": "why",
    "RolledInitiative": "parts initiative",
    "Slid": "parts",
    "TeamFell": "pullers",
    "Threw": "person dice bonus check",
    "Tried": "attempt rolled other about defence why aside",
}
"""The further fields that `Witness` masks, or has reason to pass."""


def derived_from(base):
    found = (one for sub in base.__subclasses__() for one in (sub, *derived_from(sub)))
    return [one for one in found if one.__module__.startswith("wideturn")]


def test_players_are_told_no_field_that_nobody_has_thought_about():
    told = (kind for kind in derived_from(Event) if not issubclass(kind, Private | ForGm))
    unvetted = [
        f"{kind.__name__}.{name}"
        for kind in told
        for name in kind.__struct_fields__
        if name not in PUBLIC and name not in VETTED.get(kind.__name__, "").split()
    ]
    assert unvetted == [], "If it is no secret, list it here. Else mask it, or derive from Private."


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_it_has_a_phrase(kind):
    fields = [one for one in msgspec.structs.fields(kind) if one.required]
    event = kind(*(1 if one.type in (int, int | None) else "x" for one in fields))
    said = phrase(event, lambda id: "Name")
    assert said or kind in WORDED_ELSEWHERE, "Add it to table/log/phrases.py."


def test_an_event_that_says_nothing_of_secrecy_is_withheld():
    class Whispered(Event, frozen=True):
        pass

    class Shouted(Sighted, frozen=True):
        pass

    known = known_to_players(draw(), TurnState(), frozenset())
    events = [Whispered("gm", "W"), Shouted("gm", "W")]
    assert list(Witness(known, known).saw(events)) == events[1:]


def test_what_a_contact_brings_about_has_it_as_its_cause():
    turn = take_turn(draw("V V\nV V\nW W\nW W", W={"speed": 5}, V={"hp": 1, "speed": 20}))
    met, stopped = turn.told(Met)[0], turn.told(Stopped)[0]
    causes = {one.subject: one.cause for one in turn.told(Hurt)}
    assert (causes["V"], stopped.cause, causes["V's driver"]) == (met, met, stopped)
