"""The lab's examples. Each is a set of URL parameters."""

from typing import NamedTuple

from wideturn.library import catalogue


class Preset(NamedTuple):
    name: str
    about: str
    parameters: dict[str, str]
    placed: tuple[tuple[str, int, int], ...]
    """The things, for a left turn."""
    rolls: tuple[int, ...] = ()
    """The dice of an example that tells a story."""

    def things(self, turn: str) -> str:
        """Mirrored for a right turn, so that the example makes its point either way."""
        width = catalogue.DESIGNS[self.parameters["vehicle"]].width
        entries = []
        for kind, right, ahead in self.placed:
            model = catalogue.CREATURES.get(kind) or catalogue.OBJECTS[kind]
            across = right if turn == "left" else width - right - model.rect.width
            entries.append(f"{kind}:{across}:{ahead}")
        return ",".join(entries)


DEFAULT = "bystander"

PRESETS = {
    DEFAULT: Preset(
        "The bystander",
        "The wagon neither starts nor ends on the commoner’s square, yet a wide turn runs over it.",
        {"vehicle": "medium_wagon"},
        (("commoner", -2, 2),),
    ),
    "book": Preset(
        "The book’s example",
        "A wagon on its last 5 hit points rams two solid objects and is wrecked on the "
        "second, yet still overruns the creatures.",
        {"vehicle": "heavy_wagon", "hp": "5"},
        (
            ("tree", -5, 0),
            ("fountain", 0, 5),
            ("goblin", -1, 1),
            ("orc", -4, 4),
            ("commoner", 0, 3),
        ),
        # Each ram and the horse's save; then each overrun, with its damage if it hits.
        (14, 15, 16, 12, 13, 5, 6, 11, 4),
    ),
    "galley": Preset(
        "A galley",
        "The longer the vehicle, the more the rule matters: a galley sweeps 130 by 130 feet.",
        {"vehicle": "galley", "skill": "20"},
        (("unworked_stone", -16, 12), ("barrel", -4, 17), ("crate", -12, 1)),
    ),
    "square": Preset(
        "A square vehicle",
        "A steam giant is as wide as it is long, so both turns end in the same place.",
        {"vehicle": "steam_giant", "skill": "20"},
        (("troll", -1, 2),),
    ),
}
