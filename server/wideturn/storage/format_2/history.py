"""One table's snapshots and entries, each in its turn, oldest first."""

from collections.abc import Collection
from typing import NamedTuple

from wideturn.storage.format_2 import Json
from wideturn.storage.format_2.games import OldGame
from wideturn.storage.format_2.logs import log_of, tells_of_a_redo

_BLANK: Json = {"setting": {}, "clock": {}, "things": []}


class _Piled(NamedTuple):
    below: int | None
    strikes: frozenset[int]
    """What reverting it takes back, or brings back."""


class Upgrade:
    """One that raises on a damaged record is still fit for the next."""

    def __init__(self, seated: Collection[str] = ()) -> None:
        """`seated` are the pieces that the seats have at the end of the history."""
        self._seats_pieces = seated
        self._game = OldGame.of(_BLANK, seated)
        self._things: dict[str, Json] = {}
        self._revision = -1
        self._marks: Json = {}
        self._asked = 0
        self._seated = False
        self._piled: dict[int, _Piled] = {}
        self._undone: set[int] = set()
        self._withheld: dict[str, int] = {}

    def snapshot(self, old: Json) -> Json:
        game, things = (
            OldGame.of(old, self._seats_pieces),
            {thing["id"]: thing for thing in old["things"]},
        )
        new = {
            "revision": old["revision"],
            "marks": old["marks"] | {"asked": self._asked},
            "roster": old["company"],
            "ledger": {"undone": sorted(self._undone), "withheld": self._withheld.copy()},
            "setting": game.setting,
            "things": [*map(game.thing, old["things"])],
            "clock": game.clock | {"done": sorted(game.done)},
            "pending": game.pending,
        }
        self._seated = bool(old["company"].get("seats"))
        self._game, self._things = game, things
        self._revision, self._marks = old["revision"], old["marks"]
        return new

    def entry(self, revision: int, old: Json, log: Json | None) -> Json:
        forward, back, marks = old.get("forward", {}), old.get("back", {}), old["marks"]
        # Past a damaged record, an entry's own way back tells best what it started from.
        before = self._game if revision == self._revision + 1 else self._game.after(back)
        after, things = before.after(forward), forward.get("things", {})
        moved_on = (before.clock, before.done, before.pending) != (
            after.clock,
            after.done,
            after.pending,
        )
        asked = revision if moved_on else self._asked
        strikes = self._strikes(revision, marks, log or {})
        new = {
            "marks": marks | {"asked": asked},
            "forward": after.change_from(before, things),
            "back": before.change_from(after, back.get("things", {})),
            "roster": old.get("company"),
            "below": old.get("below"),
            "summary": {} if old.get("turn") is None else {"words": "a play"},
            "reverting": strikes is not None,
            "strikes": sorted(strikes or ()),
            "reply": old.get("reply"),
        }
        withheld = {id: revision for id, now in things.items() if self._withholds(id, now)}
        self._seated = bool(new["roster"].get("seats")) if new["roster"] else self._seated

        self._game, self._revision, self._marks, self._asked = after, revision, marks, asked
        self._withheld |= withheld
        self._undone ^= strikes or set()
        own = frozenset([revision] if strikes is None else strikes)
        self._piled[revision] = _Piled(old.get("below"), own)
        for id, thing in things.items():
            if thing is None:
                self._things.pop(id, None)
            else:
                self._things[id] = thing
        return {name: value for name, value in new.items() if value} | {"turn": old.get("turn")}

    def log(self, old: Json, entry: Json) -> Json:
        """That of the entry which was upgraded last."""
        return log_of(old, entry.get("reverting", False), self._is_open)

    def _is_open(self, id: str) -> bool:
        game = self._game
        pairs = ({own, thing.get("driver")} for own, thing in game.actors.items())
        played = any(id in pair and not pair.isdisjoint(self._seats_pieces) for pair in pairs)
        return played or bool(game.setting.get("options", {}).get("open_figures"))

    def _strikes(self, revision: int, marks: Json, log: Json) -> set[int] | None:
        """None unless it is an undo or a redo. Only its log tells the last redo from a new step."""
        if marks.get("redo") == revision:
            top, rest = self._marks.get("undo"), marks.get("undo")
        elif marks.get("undo") == revision and tells_of_a_redo(log):
            top, rest = self._marks.get("redo"), marks.get("redo")
        else:
            return None
        strikes: set[int] = set()
        above = revision
        while top != rest and top in self._piled and top < above:
            strikes ^= self._piled[top].strikes
            above, top = top, self._piled[top].below
        return strikes

    def _withholds(self, id: str, now: Json | None) -> bool:
        """Whether it was renamed, or removed with no player there to see it go."""
        if (was := self._things.get(id)) is None:
            return False
        if now is not None:
            return (now.get("name") or id) != (was.get("name") or id)
        hidden = was.get("hidden") or self._things.get(was.get("aboard", ""), {}).get("hidden")
        return hidden or not (self._seated or was["type"] == "wall")
