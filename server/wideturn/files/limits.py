"""How much a file may hold. Each limit is checked before the work that it guards."""

from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.reading import check_values, count_values

MB = 2**20
MAX_FILE_BYTES = 256 * MB
MAX_ORDER_VALUES = 10_000_000
"""For `wideturn resolve`, whose file may hold tens of thousands of scenes."""
MAX_PIXELS = 1_100_000_000
"""128 squares each way, at 256 pixels to a square."""
MAX_DECODED_BYTES = 1024 * MB
"""Of a picture that cannot be decoded a few rows at a time. The largest WebP is within it."""
MAX_PIXELS_A_SIDE = 100_000
MAX_PORTRAIT_BYTES = 20 * MB
MAX_PORTRAIT_PIXELS = 110_000_000
"""What a phone's camera takes."""
MAX_PORTRAIT_DECODED_BYTES = 160 * MB
MAX_WALL_POINTS = 200_000
MAX_PICTURES = 20
MAX_PICTURE_BYTES = 96 * MB
"""Of all the pictures of one table, so that its export is a file that can be opened."""
MAX_STEPS = 50_000
MAX_THING_STEPS = 50_000_000
"""A history's steps times the things on its board, which is the work of checking it."""
MAX_UNPACKED_BYTES = 256 * MB
MAX_MEMBERS = 1000


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Refusal("limit", f"The file is larger than {MAX_FILE_BYTES // MB} MB.")


def check_members(zipped: bytes) -> None:
    """Opening a ZIP reads its whole directory, so the entries' signatures are counted first."""
    if zipped.count(b"PK\x01\x02") > MAX_MEMBERS:
        raise Refusal("limit", f"The file is a ZIP of more than {MAX_MEMBERS:,} files.")


def check_archive(archive: ZipFile) -> None:
    """Without holding any of it in memory."""
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise Refusal("limit", f"The file unpacks to more than {MAX_UNPACKED_BYTES // MB} MB.")
    for member in archive.infolist():
        # Only these two are unpacked a piece at a time, and so keep to the size that they state.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Refusal("file", "The file is zipped in an unusual way. Export the table again.")
        if member.filename.endswith((".json", ".jsonl")):
            with archive.open(member) as file:
                _check_json(file, by_line=member.filename.endswith(".jsonl"))


def _check_json(file: IO[bytes], by_line: bool) -> None:
    count = 0
    while piece := file.read(MB):
        # A line that lies within one piece is too short to matter.
        ending, newline, rest = piece.partition(b"\n") if by_line else (piece, b"", b"")
        check_values(count := count + count_values(ending))
        if newline:
            count = count_values(rest.rpartition(b"\n")[2])


def check_history(steps: int, things: int) -> None:
    """`things` are those on the board at any one of its steps."""
    if steps > MAX_STEPS or steps * things > MAX_THING_STEPS:
        raise Refusal("limit", "The history is too long for a board with so many things.")


def check_pixels(width: int, height: int, pixel_bytes: int) -> None:
    """`pixel_bytes` is the bytes that the decoder holds for each pixel."""
    most = MAX_DECODED_BYTES // pixel_bytes if pixel_bytes else MAX_PIXELS
    if width * height > most or max(width, height) > MAX_PIXELS_A_SIDE:
        other = ", or as a PNG or JPEG that is neither interlaced nor progressive" * bool(
            pixel_bytes
        )
        raise Refusal(
            "limit",
            f"The picture has {width:,} × {height:,} pixels, and the limit is {most // 10**6:,} "
            f"million in all and {MAX_PIXELS_A_SIDE:,} a side. "
            f"Export it with fewer to a square{other}.",
        )


def check_portrait_size(size: int) -> None:
    if size > MAX_PORTRAIT_BYTES:
        most = f"{MAX_PORTRAIT_BYTES // MB} MB"
        raise Refusal("limit", f"A portrait’s file can have at most {most}. Pick a smaller one.")


def check_portrait_pixels(width: int, height: int, pixel_bytes: int) -> None:
    most = min(MAX_PORTRAIT_DECODED_BYTES // max(pixel_bytes, 1), MAX_PORTRAIT_PIXELS)
    if width * height > most or max(width, height) > MAX_PIXELS_A_SIDE // 5:
        raise Refusal(
            "limit",
            f"The picture has {width:,} × {height:,} pixels, which is too many for a portrait. "
            "Crop it or shrink it.",
        )


def check_pictures(sizes: list[int]) -> None:
    if len(sizes) > MAX_PICTURES or sum(sizes) > MAX_PICTURE_BYTES:
        raise Refusal(
            "limit",
            f"A table keeps at most {MAX_PICTURES} pictures, of {MAX_PICTURE_BYTES // MB} MB "
            "together, earlier ones included. Export the scene and open it as a new table.",
        )
