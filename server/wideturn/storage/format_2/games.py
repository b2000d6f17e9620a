"""A game of format 1 at one revision, and how it reads in format 2.

Equal games read alike wherever they stand in the history, so an undo still fits its entry.
"""

from collections.abc import Collection

from wideturn.storage.format_2 import Json
from wideturn.storage.format_2.things import sides, with_figures
from wideturn.storage.format_2.turns import clock_of, pending_of


def _is_actor(thing: Json | None) -> bool:
    return thing is not None and thing["type"] in ("vehicle", "creature")


class OldGame:
    def __init__(self, old: Json, actors: dict[str, Json], seated: Collection[str]) -> None:
        """Walls and objects are as they were, and are not kept here."""
        self._old = {name: old.get(name) for name in ("setting", "clock", "pending")}
        self._seats_pieces = seated
        self.actors = actors
        self.setting: Json = old["setting"]
        self.sides = sides(actors, seated, racing=bool(self.setting.get("race")))
        self.clock, self.done = clock_of(old["clock"], actors, self.setting, old.get("pending"))
        self.pending = pending_of(old.get("pending"), self.clock)

    @classmethod
    def of(cls, snapshot: Json, seated: Collection[str]) -> "OldGame":
        actors = {thing["id"]: thing for thing in snapshot["things"] if _is_actor(thing)}
        return cls(snapshot, actors, seated)

    def after(self, change: Json) -> "OldGame":
        if not change:
            return self
        actors = self.actors.copy()
        for id, thing in change.get("things", {}).items():
            if _is_actor(thing):
                actors[id] = thing
            else:
                actors.pop(id, None)
        return OldGame(self._old | change, actors, self._seats_pieces)

    def thing(self, old: Json | None) -> Json | None:
        return with_figures(old, self.sides.get(old["id"], "")) if old and _is_actor(old) else old

    def change_from(self, before: "OldGame", things: dict[str, Json | None]) -> Json:
        """`things` are those that format 1 lists for this change."""
        change: Json = {}
        turned = {id for id, _ in before.sides.items() ^ self.sides.items() if id in self.actors}
        if things := things | {id: self.actors[id] for id in sorted(turned)}:
            change["things"] = {id: self.thing(thing) for id, thing in things.items()}
        if self.setting is not before.setting:
            bare: Json = self.setting | {"ground": []}
            if bare != before.setting | {"ground": []}:
                change["setting"] = bare
            was, ground = before.setting.get("ground", []), self.setting.get("ground", [])
            if ground != was:
                change["ground"] = _repaint(was, ground)
        if self.clock != before.clock:
            change["clock"] = self.clock
        if self.done != before.done:
            change["done"] = sorted(self.done ^ before.done)
        if self.pending != before.pending:
            change["pending"] = self.pending
        return change


def _repaint(old: list[Json], new: list[Json]) -> Json:
    removed, kept = [], 0
    for place, patch in enumerate(old):
        if kept < len(new) and new[kept] == patch:
            kept += 1
        else:
            removed.append(place)
    return {"removed": removed, "added": [*enumerate(new[kept:], kept)]}
