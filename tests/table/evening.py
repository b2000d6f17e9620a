"""A table with loaded dice, and people who use it as a browser does."""

import re
import secrets
from collections import deque
from functools import partial

import msgspec
import pytest

from tests.rules.drawing import tame
from wideturn.files import exporting
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.reading import read
from wideturn.rules.turn.game import new_game
from wideturn.table.commands.messages import Message
from wideturn.table.lobby import Lobby
from wideturn.table.seats import Roster
from wideturn.table.state import State
from wideturn.table.table import Table
from wideturn.table.views import queries
from wideturn.table.views import view as views
from wideturn.table.views.advice import advice
from wideturn.table.views.replay import Moment, replay
from wideturn.table.views.sketch import Sketch
from wideturn.web.protocol import ASKED, drawn_plan

JARGON = re.compile(r"[$`]|\w_\w|\b(id|int|str|float|bool|array|null|None)\b|-[0-9a-f]{8}|\w-\d")
"""A path, a type or an id."""


def sent(value):
    """As it is after the trip through JSON."""
    return msgspec.json.decode(msgspec.json.encode(value))


def unfolded(lines):
    return [inner for line in lines for inner in line.get("details", [line])]


class Evening:
    def __init__(self, store, scene, throw=tame, started=False):
        self.dice = deque()
        """What the server's next throws show."""
        self.news = []
        self._throw = lambda dice: self.dice.popleft() if self.dice else throw(dice)
        lobby = Lobby(store, self._throw)
        lobby.announce = self.news.append
        if started:
            self.table = lobby.adopt(
                State(0, new_game(scene), Roster.new(scene.name or "New table"))
            )
        else:
            self.table = lobby.create(scene)
        roster = self.state.roster
        self.gm, self.guest, self.screen = (
            Person(self, key) for key in (roster.gm_key, roster.player_key, roster.screen_key)
        )

    def __contains__(self, id):
        return id in self.state.board.things

    def __getitem__(self, id):
        return self.state.board.things[id]

    @property
    def state(self):
        return self.table.state

    @property
    def turn(self):
        return self.state.game.clock.turn

    def join(self, name, piece=None, real_dice=False):
        player = Person(self, self.guest.do("sit", name=name, piece=piece)["key"])
        if real_dice:
            player.do("choose_dice", real=True)
        return player

    def restart(self):
        self.table = Table(self.table.id, self.table.store, self.news.append, self._throw)

    def turns(self, count):
        """The turn under way and those that follow, as the GM ends each."""
        keys = [self.turn]
        while len(keys) < count:
            self.gm.do("end_turn")
            keys.append(self.turn)
        return " ".join(keys)


class Person:
    def __init__(self, evening, key):
        self.evening, self.key = evening, key
        self._seen = None, b""

    @property
    def viewer(self):
        return self.evening.state.roster.admit(self.key)

    def send(self, command, id=None, revision=None):
        revision = self.evening.state.revision if revision is None else revision
        message = {"id": id or secrets.token_hex(8), "revision": revision, "command": command}
        return sent(self.evening.table.submit(self.key, read(message, Message)))

    def do(self, command, /, **fields):
        return self.send({"type": command, **fields})

    def drive(self, action, vehicle="W", **more):
        return self.do("drive", declared={"vehicle": vehicle, "action": action, **more})

    def answer(self, value=None):
        return self.do("answer", value=value)

    def edit(self, id, **fields):
        return self.do("edit", id=id, fields=fields)

    def refusal(self, command, /, **fields):
        """Its message. A refused command must leave the table as it was."""
        before = self.evening.state
        with pytest.raises(Refusal) as caught:
            self.do(command, **fields)
        assert self.evening.state is before
        assert not JARGON.search(caught.value.plain)
        return caught.value.message

    @property
    def view(self):
        state = self.evening.state
        if self._seen[0] is not state:
            whole = views.whole(state, self.evening.table.logs, self.viewer)
            self._seen = state, msgspec.json.encode(whole)
        return msgspec.json.decode(self._seen[1])

    @property
    def patch(self):
        """The latest."""
        return sent(
            views.patch(self.evening.news[-1].for_seat(self.viewer.seat), self.viewer.is_gm)
        )

    @property
    def prompt(self):
        return self.view["prompt"]

    @property
    def told(self):
        """The sentences of the latest command."""
        return [line["text"] for line in self.patch["lines"]]

    def ask(self, event, /, **fields):
        asked = read(fields, ASKED[event][0])
        query = advice if event == "advice" else getattr(queries, event)
        return sent(query(self.evening.state.for_seat(self.viewer.seat), self.viewer, asked))

    def sketch(self, **fields):
        self.evening.table.change(self.key, partial(queries.draw, read(fields, Sketch)))
        return self.plan

    @property
    def plan(self):
        """As the `plan` event has it."""
        return sent(drawn_plan(self.evening.state.for_seat(self.viewer.seat), self.viewer.is_gm))

    @property
    def log(self):
        return [line["text"] for line in self.view["lines"]]

    @property
    def exported_log(self):
        return exporting.log(self.evening.table, self.viewer)

    def replay(self, revision):
        return sent(replay(self.evening.table, self.viewer, Moment(revision)).frame)
