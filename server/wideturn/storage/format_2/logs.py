"""The log of one command. The GM's lines stay word for word."""

import re
from collections.abc import Callable

from wideturn.storage.format_2 import Json

_REDOES = ("The GM redoes a play.", "The GM redoes an edit.")


def tells_of_a_redo(log: Json) -> bool:
    lines = log.get("gm", {}).get("lines", ())
    return any(line.get("rule") == "gm" and line["text"] in _REDOES for line in lines)


def log_of(old: Json, passing: bool, is_open: Callable[[str], bool]) -> Json:
    """`is_open` says whose figures players may know."""
    log: Json = {"passing": True} if passing else {}
    for audience in old:
        lines, cues = old[audience].get("lines", []), old[audience].get("cues", [])
        if audience == "public":
            lines = [_without_hardness(line, is_open) for line in lines]
        log[audience] = {"lines": lines, "cues": [*map(_cue, cues)]}
    return log


def _without_hardness(line: Json, is_open: Callable[[str], bool]) -> Json:
    """The whole sum goes, since the blow and the loss together would tell it too."""
    if details := line.get("details"):
        return line | {"details": [_without_hardness(one, is_open) for one in details]}
    labels = (label for each in line.get("sums", ()) for label, _ in each["terms"])
    return line | {"sums": []} if "Hardness" in labels and not is_open(line["about"][0]) else line


def _cue(cue: Json) -> Json:
    amount = cue.get("cue") == "hurt" and re.fullmatch(r"[−-]?(\d+)", cue.get("text", ""))
    if not amount:
        return cue
    return cue | {"text": "", "amount": int(amount[1])}
