"""An adventure prints one block for several of a kind: "Pirates (3)", with "hp 13 each"."""

import re

_COUNTED = re.compile(r"(.*\S) ?\((\d{1,2})\)")
_EACH = re.compile(r"\bhp:? ?\d+ each\b", re.IGNORECASE)
_ENDINGS = (
    (r"(?<=el|ol|ar)ves", "f"),
    (r"(?<=thie)ves", "f"),
    (r"(?<!zomb)(?<!pix)(?<!nix)(?<!brown)(?<!faer)(?<!gen)ies", "y"),
    (r"(?<=ch|sh|ss)es", ""),
    (r"men", "man"),
    (r"(?<![isu])s", ""),
)


def one_of(name: str, text: str) -> tuple[str, int]:
    """The name of one, and how many there are. "Guard (2)" may only be the second guard."""
    if not (counted := _COUNTED.fullmatch(name)):
        return name, 1
    one = _singular(counted[1])
    several = int(counted[2]) > 1 and (one != counted[1] or _EACH.search(text))
    return (one, int(counted[2])) if several else (name, 1)


def _singular(name: str) -> str:
    for plural, ending in _ENDINGS:
        if found := re.search(f"{plural}$", name, re.IGNORECASE):
            return name[: found.start()] + (ending.upper() if name.isupper() else ending)
    return name
