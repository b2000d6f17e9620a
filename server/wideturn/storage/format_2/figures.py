"""What the catalogue gained in format 2. It stays as it is when the catalogue changes."""

from wideturn.storage.format_2 import Json

MONSTERS = ("goblin", "orc", "ogre", "troll")

CREATURE_COLUMNS = ("ac", "touch_ac", "reach", "cmb", "acrobatics", "ride")
CREATURES = {
    "goblin": (16, 13, 5, 0, 2, 10),
    "orc": (13, 10, 5, 4, -1, -1),
    "wolf": (14, 12, 5, 2, 2, 0),
    "riding_dog": (13, 12, 5, 3, 6, 0),
    "pony": (11, 11, 5, 2, 1, 0),
    "horse": (11, 11, 5, 5, 2, 0),
    "aurochs": (13, 9, 5, 9, 0, 0),
    "ogre": (17, 8, 10, 9, -4, -4),
    "troll": (16, 11, 10, 10, 2, 2),
    "commoner": (10, 10, 5, 0, 0, 0),
    "person": (16, 12, 5, 4, 6, 6),
    "knight": (20, 11, 5, 9, 5, 8),
    "archer": (17, 14, 5, 5, 9, 7),
    "mage": (13, 12, 5, 1, 2, 2),
}

ATTACKS: dict[str, list[Json]] = {
    "goblin": [
        {"name": "Short sword", "bonus": 2, "damage": "1d4", "threat": 19},
        {"name": "Shortbow", "bonus": 4, "damage": "1d4", "range": 60, "multiplier": 3},
    ],
    "orc": [
        {"name": "Falchion", "bonus": 5, "damage": "2d4+4", "threat": 18},
        {"name": "Javelin", "bonus": 1, "damage": "1d6+3", "range": 30},
    ],
    "wolf": [{"name": "Bite", "bonus": 2, "damage": "1d6+1"}],
    "riding_dog": [{"name": "Bite", "bonus": 3, "damage": "1d6+3"}],
    "pony": [{"name": "Hoof", "bonus": -3, "damage": "1d3"}],
    "horse": [{"name": "Hoof", "bonus": -2, "damage": "1d4+1"}],
    "aurochs": [{"name": "Gore", "bonus": 7, "damage": "1d8+9"}],
    "ogre": [
        {"name": "Greatclub", "bonus": 7, "damage": "2d8+7"},
        {"name": "Javelin", "bonus": 1, "damage": "1d8+5", "range": 30},
    ],
    "troll": [
        {"name": "Bite", "bonus": 8, "damage": "1d8+5"},
        {"name": "Claw", "bonus": 8, "damage": "1d6+5"},
    ],
    "commoner": [{"name": "Club", "bonus": 0, "damage": "1d6"}],
    "person": [
        {"name": "Short sword", "bonus": 5, "damage": "1d6+2", "threat": 19},
        {"name": "Light crossbow", "bonus": 5, "damage": "1d8", "range": 80, "threat": 19},
    ],
    "knight": [
        {"name": "Longsword", "bonus": 9, "damage": "1d8+5", "threat": 19},
        {"name": "Javelin", "bonus": 5, "damage": "1d6+4", "range": 30},
    ],
    "archer": [
        {"name": "Longbow", "bonus": 9, "damage": "1d8+3", "range": 100, "multiplier": 3},
        {"name": "Short sword", "bonus": 6, "damage": "1d6+2", "threat": 19},
    ],
    "mage": [
        {
            "name": "Fire ray",
            "bonus": 4,
            "damage": "4d6",
            "range": 35,
            "energy": "fire",
            "touch": True,
        },
        {"name": "Staff", "bonus": 2, "damage": "1d6"},
    ],
}

PULLER_COLUMNS = ("max_hp", "ac", "touch_ac", "speed", "cmd", "constitution")
PULLERS = {
    "horse": (15, 11, 11, 50, 17, 17),
    "pony": (13, 11, 11, 40, 13, 14),
    "riding_dog": (13, 13, 12, 40, 15, 15),
    "aurochs": (22, 13, 9, 40, 19, 17),
}

POWER_COLUMNS = ("kind", "max_hp", "hardness")
POWERS = {
    "sleigh": ("sails", 40, 0),
    "steam_giant": ("engine", 200, 8),
    "galley": ("sails", 300, 0),
    "keelboat": ("sails", 100, 0),
    "longship": ("sails", 50, 0),
    "sailing_ship": ("sails", 150, 0),
    "warship": ("sails", 800, 0),
    "airship": ("dirigible", 450, 0),
    "alchemical_dragon": ("engine", 120, 8),
}

DEVICE_COLUMNS = ("name", "ac", "max_hp", "hardness")
DEVICES = {
    "cart": ("Reins", 14, 10, 0),
    "carriage": ("Reins", 14, 10, 0),
    "light_chariot": ("Reins", 14, 10, 0),
    "medium_chariot": ("Reins", 14, 10, 0),
    "heavy_chariot": ("Reins", 14, 10, 0),
    "sleigh": ("Reins", 14, 10, 0),
    "steam_giant": ("Levers", 12, 15, 5),
    "light_wagon": ("Reins", 14, 10, 0),
    "medium_wagon": ("Reins", 14, 10, 0),
    "heavy_wagon": ("Reins", 14, 10, 0),
    "galley": ("Steering wheel", 10, 25, 5),
    "keelboat": ("Rudder", 10, 25, 5),
    "longship": ("Rudder", 10, 25, 5),
    "rowboat": ("Oars", 10, 25, 5),
    "sailing_ship": ("Steering wheel", 10, 25, 5),
    "warship": ("Steering wheel", 10, 25, 5),
    "airship": ("Magic item", 12, 15, 5),
    "alchemical_dragon": ("Steering wheel", 10, 25, 5),
    "glider": ("Rigging", 9, 20, 0),
}
