"""An adventure prints one block for several of a kind, as "Pirates (3)" or "Pirate (3)"."""

import re

_COUNTED = re.compile(r"(.*\S) ?\((\d{1,2})\)")
_ENDINGS = (
    (r"(?<=el|ol|ar)ves", "f"),
    (r"(?<=thie)ves", "f"),
    (r"(?<!zomb)(?<!pix)(?<!nix)(?<!brown)(?<!faer)(?<!gen)ies", "y"),
    (r"(?<=ch|sh|ss)es", ""),
    (r"men", "man"),
    (r"(?<![isu])s", ""),
)


def one_of(name: str) -> tuple[str, int]:
    """The name of one, and how many there are."""
    if not (counted := _COUNTED.fullmatch(name)):
        return name, 1
    return (_singular(counted[1]), int(counted[2])) if int(counted[2]) > 1 else (name, 1)


def _singular(name: str) -> str:
    for plural, ending in _ENDINGS:
        if found := re.search(f"{plural}$", name, re.IGNORECASE):
            return name[: found.start()] + (ending.upper() if name.isupper() else ending)
    return name
