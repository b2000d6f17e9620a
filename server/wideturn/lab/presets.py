"""The lab's examples. Each is a set of URL parameters."""

from typing import NamedTuple


class Preset(NamedTuple):
    name: str
    about: str
    parameters: dict[str, str]
    rolls: tuple[int, ...] = ()
    """The dice of an example that tells a story."""


DEFAULT = "bystander"

PRESETS = {
    DEFAULT: Preset(
        "The bystander",
        "The wagon neither starts nor ends on the commoner’s square, yet a wide turn runs over it.",
        {"vehicle": "medium_wagon", "things": "commoner:-2:2"},
    ),
    "book": Preset(
        "The book’s example",
        "A wagon on its last 5 hit points rams two solid objects and is wrecked on the "
        "second, yet still overruns the creatures.",
        {
            "vehicle": "heavy_wagon",
            "hp": "5",
            "things": "tree:-5:0,fountain:0:5,goblin:-1:1,orc:-4:4,commoner:0:3",
        },
        # Each ram and the horse's save; then each overrun, with its damage if it hits.
        (14, 15, 16, 12, 13, 5, 6, 11, 4),
    ),
    "galley": Preset(
        "A galley",
        "The longer the vehicle, the more the rule matters: a galley sweeps 130 by 130 feet.",
        {
            "vehicle": "galley",
            "skill": "20",
            "things": "unworked_stone:-16:12,barrel:-4:17,crate:-12:1",
        },
    ),
    "square": Preset(
        "A square vehicle",
        "A steam giant is as wide as it is long, so both turns end in the same place.",
        {"vehicle": "steam_giant", "skill": "20", "things": "troll:-1:2"},
    ),
}
