"""A vehicle's stat block, as in Ultimate Combat or in Skull & Shackles."""

import re

from wideturn.library import catalogue
from wideturn.library.statblocks.marks import AC, COUNT, HP, NEXT, SIGNED, SIZES, BlockText
from wideturn.library.statblocks.propulsion import PrintedPropulsion, drive_of, entry
from wideturn.library.statblocks.sheet import BlockReading, Sheet, quoted, whole
from wideturn.library.statblocks.ship import as_naval, is_naval
from wideturn.library.statblocks.siege import banks
from wideturn.library.statblocks.text import letters, pattern
from wideturn.rules.model.fields import MAX_LENGTH
from wideturn.rules.model.grid import Facing
from wideturn.rules.model.parts import Device, Parts, PropulsionKind, PropulsionPart
from wideturn.rules.model.size import hull_class
from wideturn.rules.model.vehicle import Propulsion, Travels, Vehicle

_SIDE = r"(\d{1,4}) ?-?(?:ft\.?|feet|foot|')?"
_HULL = pattern(rf"squares~(\d{{1,4}}) ?\({_SIDE} ?-?(?:by|x)-? ?{_SIDE}")
_SQUARES = pattern(r"squares~(\d{1,4})")
_MEDIUM = pattern(rf"\b(?:{SIZES}) (land|water|sea|air|ship)\b")
_AC = pattern(rf"{AC}({SIGNED}){NEXT}hardness"), pattern(rf"{AC}({SIGNED})")
_HARDNESS = (
    pattern(rf"{AC}{SIGNED}{NEXT}hardness~(\d{{1,3}})"),
    pattern(r"(?-i:Hardness|HARDNESS)~(\d{1,3})"),
)
_HP = pattern(rf"{HP}({COUNT}){NEXT}base save"), pattern(rf"{HP}({COUNT})")
_HP_REMARK = pattern(rf"{HP}{COUNT} ?\(([^()]{{0,120}})\)")
_SAVE = pattern(rf"base save~({SIGNED})")
_CMB = pattern(rf"\bCMB~({SIGNED})")
_DEVICE = pattern(r"(?:driving|control) device~")
_MEANS = pattern(r"means of propulsion~")
_POWERS = {
    PropulsionKind.DIRIGIBLE: (Propulsion.AIR_CURRENT, 5, 0),
    PropulsionKind.SAILS: (Propulsion.AIR_CURRENT, 5, 0),
    PropulsionKind.ENGINE: (Propulsion.ALCHEMICAL, 20, 8),
}
"""What each serves, its hit points a square, and its hardness."""


def read_vehicle(block: BlockText) -> BlockReading:
    sheet = Sheet(block, block.text)
    name = sheet.name("Vehicle")
    width, length = _hull(sheet)
    by_size = hull_class(width * length)
    hp, travels = _hit_points(sheet, width * length), _travels(sheet)
    drive = drive_of(sheet)
    first = drive.modes[0]
    all_sail = "majorityofthevehicle" in letters(drive.text)
    power = _power(sheet, drive)
    vehicle = Vehicle(
        id="vehicle",
        name=name,
        kind=_kind(name),
        x=0,
        y=0,
        facing=Facing.NORTH,
        width=width,
        length=length,
        travels=travels,
        max_hp=hp,
        ac=sheet.number("ac", by_size.ac, *_AC),
        hardness=sheet.number("hardness", 5, *_HARDNESS),
        base_save=sheet.modifier("base_save", _SAVE),
        cmb=sheet.number("cmb", by_size.cmb, _CMB),
        propulsion=first.propulsion,
        max_speed=first.max_speed,
        acceleration=first.acceleration,
        launch_acceleration=drive.launch,
        team_length=first.team_length,
        team=drive.team,
        crew_needed=first.crew_needed,
        crew=max(mode.crew_needed for mode in drive.modes),
        modes=drive.modes if len(drive.modes) > 1 else (),
        all_sail=all_sail,
        banks=banks(sheet),
        parts=Parts(propulsion=None if all_sail else power, device=_device(sheet, power)),
    )
    return sheet.reading(as_naval(sheet, vehicle) if is_naval(sheet) else vehicle)


def _kind(name: str) -> str:
    """For its picture. The book's index has "Wagon, Heavy"."""
    words = set(re.findall(r"[a-z]+", name.lower()))
    return next((kind for kind in catalogue.DESIGNS if set(kind.split("_")) <= words), "custom")


def _hull(sheet: Sheet) -> tuple[int, int]:
    """By the feet, since a ship's squares may be of 30 ft."""
    if found := _HULL.search(sheet.text):
        narrow, long = sorted(map(int, found.groups()[1:]))
        if int(found[1]) not in (narrow * long // 25, long // 30, -(-long // 30)):
            sheet.doubt("length", f"{found[1]} squares do not fit {narrow} by {long} ft.")
        width, length = (
            sheet.within(field, feet, 5, MAX_LENGTH * 5, 5) // 5
            for field, feet in (("width", narrow), ("length", long))
        )
        return width, length
    found = _SQUARES.search(sheet.text)
    squares = int(found[1]) if found else 8
    width = 1 if squares < 4 else 2 if squares < 16 else 4
    for field in ("width", "length"):
        sheet.doubt(field, "Its size in feet was not found, so this is a guess.")
    return width, min(max(squares // width, 1), MAX_LENGTH)


def _hit_points(sheet: Sheet, squares: int) -> int:
    hp = sheet.within("max_hp", sheet.number("max_hp", 15 * squares, *_HP), 1, 1_000_000)
    remark = _HP_REMARK.search(sheet.text)
    if remark and re.fullmatch(COUNT, remark[1]) and abs(hp - 2 * whole(remark[1])) > 2:
        sheet.doubt("max_hp", f"The block has it broken at {remark[1]}, which is not half of {hp}.")
    return hp


def _travels(sheet: Sheet) -> Travels:
    found = _MEDIUM.search(sheet.block.before[-60:] + sheet.text[:60])
    if not found:
        sheet.doubt("travels", "The block does not say, so land stands in.")
        return Travels.LAND
    return Travels.WATER if found[1].lower() in ("sea", "ship") else Travels(found[1])


def _power(sheet: Sheet, drive: PrintedPropulsion) -> PropulsionPart | None:
    text = f"{drive.text} {entry(sheet, _MEANS)}".lower()
    remark = _HP_REMARK.search(sheet.text)
    used = {means for mode in drive.modes for means in mode.propulsion}
    for kind, (_, per_square, hardness) in _POWERS.items():
        word = kind.removesuffix("s")
        listed = remark and pattern(rf"{word}s?~({COUNT})").search(remark[1])
        if not (listed or word in text):
            continue
        stated = listed or pattern(rf"{word}[^()]{{0,100}}?{HP}({COUNT})").search(text)
        area = pattern(rf"(\d{{1,4}})[ -]squares? (?:[a-z]{{1,12}} ){{0,3}}{word}").search(text)
        hard = pattern(rf"{word}[^()]{{0,100}}?hardness~(\d{{1,3}})").search(text)
        if stated or area:
            hp = whole(stated[1]) if stated else per_square * int(area[1] if area else 0)
            return PropulsionPart(
                kind=kind, max_hp=max(hp, 1), hardness=int(hard[1]) if hard else hardness
            )
    if used & {serves for serves, _, _ in _POWERS.values()}:
        sheet.doubt("parts", "Its sails or engine have no hit points, so they cannot be attacked.")
    return None


def _device(sheet: Sheet, power: PropulsionPart | None) -> Device | None:
    text = entry(sheet, _DEVICE).lower()
    devices = dict(catalogue.DEVICES)
    if power:
        devices["rigging"] = Device(name="Rigging", ac=9, max_hp=power.max_hp)
    if named := [word for word in devices if word in text]:
        return devices[min(named, key=text.index)]
    problem = (
        f"{quoted(text)} is no known driving device" if text else "No driving device was found"
    )
    sheet.doubt("parts", f"{problem}, so none can be attacked.")
    return None
