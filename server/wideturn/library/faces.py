"""The picture that suits a creature, by her name, her class or her type."""

import re

from wideturn.library.creatures import CREATURES

_BY_NAME = {
    "werewolf": "werewolf lycanthrope wererat werebear wereboar weretiger",
    "skeleton": "skeleton skeletal bones",
    "zombie": "zombie ghoul ghast wight",
    "ghost": "ghost spectre specter wraith shadow banshee allip poltergeist phantom",
    "vampire": "vampire nosferatu",
    "mummy": "mummy",
    "lich": "lich demilich graveknight",
    "goblin": "goblin hobgoblin bugbear gremlin",
    "orc": "orc",
    "ogre": "ogre ettin ogrekin",
    "troll": "troll",
    "cyclops": "cyclops",
    "giant": "giant titan",
    "lizardfolk": "lizardfolk kobold troglodyte serpentfolk",
    "hyena": "gnoll hyena",
    "minotaur": "minotaur",
    "centaur": "centaur",
    "harpy": "harpy",
    "gargoyle": "gargoyle",
    "merfolk": "merfolk sahuagin locathah triton skum",
    "witch": "hag",
    "wyvern": "wyvern drake",
    "hydra": "hydra chimera",
    "griffon": "griffon hippogriff",
    "pegasus": "pegasus",
    "unicorn": "unicorn",
    "wolf": "wolf worg warg hound fox jackal",
    "riding_dog": "dog",
    "horse": "horse warhorse nightmare steed",
    "pony": "pony donkey mule",
    "camel": "camel",
    "aurochs": "aurochs bison ox bull gorgon yak",
    "boar": "boar pig",
    "bear": "bear owlbear wolverine badger",
    "lion": "lion tiger leopard cheetah panther cat manticore sphinx smilodon",
    "ape": "ape gorilla monkey baboon girallon yeti",
    "elephant": "elephant mastodon mammoth",
    "dinosaur": "dinosaur tyrannosaurus deinonychus velociraptor allosaurus",
    "rat": "rat ratfolk weasel",
    "bat": "bat stirge",
    "bird": "eagle hawk owl roc raven vulture falcon tengu phoenix",
    "snake": "snake viper cobra python anaconda serpent naga eel",
    "crocodile": "crocodile alligator lizard basilisk",
    "frog": "frog toad boggard grippli",
    "shark": "shark megalodon orca whale dolphin",
    "octopus": "octopus squid kraken",
    "crab": "crab reefclaw chuul",
    "spider": "spider tarantula drider ettercap",
    "scorpion": "scorpion",
    "wasp": "wasp bee hornet mosquito",
    "worm": "worm leech slug centipede",
}
_BY_CALLING = {
    "knight": "knight paladin cavalier samurai antipaladin",
    "soldier": "fighter warrior guard soldier mercenary magus swashbuckler slayer",
    "barbarian": "barbarian bloodrager berserker raider",
    "archer": "archer ranger hunter scout",
    "rogue": "rogue ninja assassin thief burglar cutpurse investigator",
    "bandit": "bandit brigand highwayman thug",
    "pirate": "pirate sailor buccaneer corsair",
    "gunslinger": "gunslinger musketeer",
    "monk": "monk brawler",
    "bard": "bard skald minstrel",
    "priest": "cleric priest priestess oracle inquisitor warpriest acolyte adept",
    "cultist": "cultist necromancer",
    "druid": "druid shaman",
    "mage": "mage wizard sorcerer arcanist summoner evoker conjurer abjurer diviner enchanter "
    "illusionist transmuter psychic",
    "witch": "witch",
    "alchemist": "alchemist",
    "noble": "noble aristocrat king queen prince princess",
    "farmer": "commoner farmer villager peasant",
}
_BY_TYPE = {
    "angel": "angel archon azata agathion",
    "devil": "devil demon daemon div qlippoth kyton",
    "ghost": "incorporeal",
    "dragon": "dragon",
    "undead": "undead",
    "construct": "construct",
    "ooze": "ooze",
    "plant": "plant",
    "fey": "fey",
    "vermin": "vermin",
    "aberration": "aberration",
    "beast": "animal beast",
    "giant": "giant",
    "lizardfolk": "reptilian",
    "goblin": "goblinoid",
    "monster": "monstrous",
}
_BY_ELEMENT = {"fire": "fire", "water": "water", "air": "air", "earth": "earth"}
_PEOPLES = (
    *("werewolf", "goblin", "orc", "ogre", "troll", "cyclops", "giant", "lizardfolk", "hyena"),
    *("merfolk", "frog"),
)

FACES = tuple(
    dict.fromkeys([*CREATURES, *_BY_CALLING, *_BY_NAME, *_BY_TYPE, *_BY_ELEMENT, "outsider"])
)
"""Each is a `kind` that the board has a picture for."""


def _first(faces: dict[str, str], text: str) -> str | None:
    """That of the table's first row to have one of its words."""
    words = set(re.findall(r"[a-z]+(?:-[a-z]+)?", text.lower()))
    words |= {word.removesuffix("s") for word in words}
    return next((face for face, own in faces.items() if words.intersection(own.split())), None)


def face_for(name: str, about: str, sort: str) -> str:
    """`about` is her race and classes, and `sort` her type and subtypes."""
    sort = sort.lower()
    if sort.startswith("humanoid"):
        # "Wolf" or "Raven" is only what a person is called.
        peoples = {face: _BY_NAME[face] for face in _PEOPLES}
        by_race = _first(peoples, about if re.search(r"\d", about) else f"{name} {about}")
        found = by_race or _first(_BY_CALLING, about) or _first(_BY_CALLING, name)
        return found or _first(_BY_TYPE, sort) or "person"
    if sort.startswith("dragon"):
        return _first({"wyvern": _BY_NAME["wyvern"]}, name) or "dragon"
    # A giant eagle is an eagle.
    by_name = _first(_BY_NAME, re.sub("(?i)giant", "", name)) or _first(_BY_NAME, about)
    if sort.startswith("outsider"):
        kin = {face: _BY_TYPE[face] for face in ("angel", "devil")}
        native = "native" in sort and _first(_BY_CALLING, about)
        found = native or by_name or _first(kin, f"{name} {sort}") or _first(_BY_ELEMENT, sort)
        return found or "outsider"
    return by_name or _first(_BY_TYPE, sort) or _first(_BY_CALLING, f"{name} {about}") or "person"
