"""Ships' blocks in the layout of the Skull & Shackles Player's Guide."""

from wideturn.library.statblocks.reader import read_blocks

BLOCK = """{name}
Colossal ship
Squares 4 (20 ft. by 130 ft.); Cost 1 gp
Defense
AC 2; Hardness 5
hp 1,000 (oars 500, sails 200)
Base Save +8
Offense
Maximum Speed 60 ft. (muscle), 30 ft. (wind), or 90 ft. (muscle and wind); Acceleration 30 ft.
CMB +8; CMD 18
Ramming Damage 8d8
Statistics
Propulsion muscle, wind, or current
Sailing Check Profession (sailor)
Control Device tiller
Means of Propulsion 50 oars, 50 squares of sails (two masts)
Crew 70 (20+50 Medium rowers)
Decks 3
Weapons: {weapons}
"""


def ship_with(weapons, name="Sea Hag"):
    ((ship, _),) = read_blocks(BLOCK.format(name=name, weapons=weapons))
    return ship


def banks_of(ship):
    return [(bank.kind, bank.side, bank.count) for bank in ship.banks]


def test_she_has_her_printed_size_her_oars_and_the_deck_of_her_squares():
    ship = ship_with("none")
    assert (ship.hull_size, ship.length, ship.parts.oars.max_hp) == ("colossal", 24, 500)
    assert [(mode.max_speed, mode.crew_needed) for mode in ship.modes] == [
        (30, 20),
        (60, 70),
        (90, 70),
    ]


def test_she_keeps_her_catapults():
    ship = ship_with(
        "12 light ballistae (6 port, 6 starboard), "
        "2 light catapults (fore), 1 standard catapult (aft)"
    )
    assert banks_of(ship) == [
        ("light_ballista", "port", 6),
        ("light_ballista", "starboard", 6),
        ("light_catapult", "fore", 2),
        ("standard_catapult", "aft", 1),
    ]


def test_room_for_indirect_fire_is_read_as_catapults():
    room = "Up to two Large direct-fire or indirect-fire siege engines, one each forward and aft."
    assert banks_of(ship_with(room)) == [
        ("light_catapult", "fore", 1),
        ("light_catapult", "aft", 1),
    ]
