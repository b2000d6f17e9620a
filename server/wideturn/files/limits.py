"""How much a file may hold. Each limit is checked before the work that it guards."""

from wideturn.rules.model.fields import Refusal

MB = 2**20
MAX_FILE_BYTES = 128 * MB
MAX_VALUES = 2_000_000
MAX_PIXELS = 170_000_000
MAX_WALL_POINTS = 200_000
MAX_PICTURES = 20
MAX_PICTURE_BYTES = 96 * MB
"""Of all the pictures of one table, so that its export is a file that can be opened."""
MAX_STEPS = 50_000
MAX_THING_STEPS = 50_000_000
"""A history's steps times the things on its board, which is the work of checking it."""
MAX_UNPACKED_BYTES = 256 * MB


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Refusal("limit", f"The file is larger than {MAX_FILE_BYTES // MB} MB.")


def check_values(json: bytes) -> None:
    """Parsed values take many times the memory of their text, so they are counted first."""
    if json.count(b",") > MAX_VALUES:
        raise Refusal("limit", f"The file holds more than {MAX_VALUES:,} values.")


def check_pictures(sizes: list[int]) -> None:
    if len(sizes) > MAX_PICTURES or sum(sizes) > MAX_PICTURE_BYTES:
        raise Refusal(
            "limit",
            f"A table keeps at most {MAX_PICTURES} pictures, of {MAX_PICTURE_BYTES // MB} MB "
            "together, earlier ones included. Export the scene and open it as a new table.",
        )
