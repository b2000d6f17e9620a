"""Ships and sailors for a table under the naval rules."""

SAILOR = {
    "type": "creature",
    "hp": 40,
    "other_skills": [{"name": "Profession (sailor)", "bonus": 12}],
}


BANK = {"kind": "light_ballista", "count": 2, "side": "starboard", "bonus": 10}


def add_ship(night, x, y):
    return night.gm.do("add", kind="sailing_ship", x=x, y=y)["id"]


def add_sailor(night, ship, **fields):
    x, y, _, _ = night[ship].hull
    return night.gm.do("add", figures=SAILOR | fields, x=x + 1, y=y + 5)


def add_pilot(night, ship, **fields):
    x, y, _, _ = night[ship].driving_seat
    return night.gm.do("add", figures=SAILOR | fields, x=x, y=y)


def offer(person, label):
    prompt = person.prompt
    offers = prompt.get("offers") or prompt["prospects"][prompt["subject"]]["offers"]
    return next((one for one in offers if one["label"].startswith(label)), None)


def start_with_the_foe_ahead(sea):
    """She wins two free moves."""
    sea.dice.extend(10 if id == sea.foe else 5 for id in sorted((sea.own, sea.foe)))
    sea.gm.do("start")


def bow_on(sea, sea_squares):
    own = sea[sea.own]
    sea.gm.do("place", id=sea.foe, x=own.x, y=own.y - 18 - 6 * sea_squares)
    sea.gm.edit(sea.own, speed=30, facing="north")
