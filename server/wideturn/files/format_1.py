"""The head and the steps of a table's file of format 1, as those of format 2."""

from wideturn.storage.format_2 import Json
from wideturn.storage.format_2.history import Upgrade

_GAME = ("setting", "clock", "pending")


class Format1:
    def __init__(self) -> None:
        self._upgrade = Upgrade()

    def head(self, old: Json) -> Json:
        start = self._upgrade.snapshot({"revision": 0, "marks": {}, "company": {}} | old)
        return old | {name: start[name] for name in ("things", "clock")}

    def step(self, revision: int, old: Json) -> Json:
        step = old.copy()
        things = dict.fromkeys(step.get("removed", ()))
        things |= {thing["id"]: thing for thing in step.pop("things", ())}
        forward = {"things": things} | {name: step.pop(name) for name in _GAME if name in step}
        entry = self._upgrade.entry(revision, step | {"forward": forward}, step.get("log"))
        entry.pop("back", None)
        if step.get("log"):
            step["log"] = self._upgrade.log(step["log"], entry)
        change = entry.pop("forward", {})
        step["things"] = [*filter(None, change.pop("things", {}).values())]
        return step | entry | {"change": change}
