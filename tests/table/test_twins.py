"""Two games differ only in their secrets, so players receive the same from both.

Both get the same commands and dice. When a secret changes what happens in plain sight, as the GM's
own view tells it, that command is taken back in both.
"""

import json
import re
from contextlib import suppress
from operator import methodcaller
from random import Random
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from tests.table import monkey
from tests.table.evening import Evening, unfolded
from wideturn.library import catalogue
from wideturn.rules.driving.path import Path
from wideturn.rules.model.board import Board
from wideturn.rules.model.creature import Creature, Feat
from wideturn.rules.model.effect import Effect
from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.modifiers import Stat, StatModifier
from wideturn.rules.model.obstacle import Wall
from wideturn.rules.model.protection import Resistances
from wideturn.rules.model.vehicle import Vehicle
from wideturn.table.commands import adding

COMMANDS = 90
SECRETS = ("ogre", "troll")
THEIRS = ("wagon-1", "wagon-2", "beast-1")
"""With their drivers and riders."""
FIGURES = (
    *("hp", "max_hp", "hardness", "ac", "touch_ac", "cmb", "cmd", "reflex", "acrobatics"),
    *("ride", "wisdom", "driving", "constitution", "base_save", "crew"),
    *("flat_footed_ac", "fortitude", "will"),
)
LOOKS = (
    "name",
    "rect",
    "state",
    "conditions",
    "aboard",
    "altitude",
    "sinks_in",
    "fittings",
    "marks",
    "burning",
    "hooked",
)


def is_theirs(id):
    return any(id == own or id.startswith(f"{own}-") for own in THEIRS)


def nudged(random, thing):
    """Every figure is a little higher."""
    more = random.randint(1, 2)
    known = (name for name in FIGURES if getattr(thing, name, None) is not None)
    return replace(
        thing,
        **{name: getattr(thing, name) + more for name in known if name != "crew" or thing.crew},
    )


def protected(thing, points):
    """The twins' creatures have the same sorts of defence, with other figures."""
    if not isinstance(thing, Creature) or is_theirs(thing.id):
        return thing
    ward = Effect(
        name="Ward",
        modifiers=(StatModifier(Stat.AC, points), StatModifier(Stat.CONCEALMENT, points)),
    )
    return replace(
        thing,
        reduction=(f"{points}/{'silver' * points}",),
        resist=Resistances(fire=points),
        effects=(ward,),
    )


def with_other_figures(random, thing):
    thing = nudged(random, thing)
    if isinstance(thing, Vehicle):
        device = thing.parts.device and nudged(random, thing.parts.device)
        team = tuple(replace(nudged(random, one), speed=35) for one in thing.team)
        parts = replace(thing.parts, device=device)
        return replace(thing, max_speed=thing.max_speed + 5, team=team, parts=parts)
    if isinstance(thing, Creature):
        attacks = tuple(replace(one, name="Poisoned", bonus=one.bonus + 1) for one in thing.attacks)
        return replace(thing, speed=thing.speed + 5, attacks=attacks, feats=(Feat.SKILLED_DRIVER,))
    return thing


def scenes(random, crowd):
    first = Board.of(crowd(random))
    for piece in [*first.every(Vehicle), *first.every(Creature)]:
        first.put(replace(piece, npc=not is_theirs(piece.id)))
    second = first.copy()
    for thing in list(first.things.values()):
        first.put(protected(thing, 1))
    for id, thing in first.things.items():
        thing = replace(
            thing if is_theirs(id) else protected(with_other_figures(random, thing), 2),
            note="Other",
        )
        if first.hides(thing):
            thing = replace(thing, name=f"Other {id}")
            if getattr(thing, "group", ""):
                thing = replace(thing, group="Other band")
        second.put(thing)

    def lurk(thing, id, **fields):
        spot = {"x": random.randrange(monkey.SIDE), "y": random.randrange(monkey.SIDE)}
        second.put(replace(thing, id=f"secret-{id}", hidden=True, **spot, **fields))

    lurk(catalogue.OBJECTS["masonry_wall"], "pillar")
    lurk(catalogue.OBJECTS["crate"], "crate")
    lurk(catalogue.CREATURES["commoner"], "spy", name="Beast 3", side="C")
    lurk(catalogue.build_vehicle("cart"), "cart", initiative=1)
    second.put(Wall(id="secret-fence", start=(0, 9), end=(2, 12), hidden=True))
    for member in first.every(Creature):
        if member.group == "Pack" and member.initiative is not None:
            lurk(member, "leader", initiative=19, initiative_bonus=9)
    return first.scene(), second.scene()


class Twin(Evening):
    def __init__(self, store, scene, secret):
        self.secret, self.face = secret, 10
        super().__init__(store, scene, self.throw)
        self.prepare()
        self.players = [self.join("Ana", "wagon-1", real_dice=True), self.join("Ben", "wagon-2")]
        for piece, player in (("wagon-1-rider", 0), ("wagon-2-rider", 1), ("beast-1", 1)):
            self.gm.do("assign", piece=piece, seat=self.players[player].viewer.seat.id)
        self.people = [*self.players, self.guest, self.screen, self.gm]

    def throw(self, dice):
        return self.face if dice == (1, 20) else dice.number * min(1 + self.face % 4, dice.sides)

    def prepare(self):
        gm, secret = self.gm, self.secret
        gm.edit("beast-3", name=f"Duke {secret}")
        gm.edit("beast-3", name="Beggar")
        gm.do("configure", fields={"map": {"width": 9, "height": 9, "image": secret}})
        gm.do("configure", fields={"goal": secret})
        gm.do("add", kind=secret, x=3, y=3)
        gm.do("roll_initiative")
        for _ in range(4):
            gm.do("undo")
        gm.do("remove", ids=[gm.do("add", kind=secret, x=4, y=4)["id"]])

    def attempt(self, person, act):
        """The answer, or the refusal."""
        try:
            return act(self.people[person])
        except Refusal as refusal:
            return [refusal.code, refusal.message, refusal.plain]

    def in_plain_sight(self):
        state, things = self.state, self.gm.view["things"]
        board, turn = state.board, state.known(gm=True).turn
        shown = {id: one for id, one in things.items() if not board.hides(board.things[id])}

        def looks(one):
            if one.get("seat"):
                return one | dict.fromkeys(["note", "seat", "roll_off", "group"])
            names = (*LOOKS, *["speed", "pullers", "driver", "grappler"] * ("pullers" in one))
            return [one.get(name) for name in (*names, "initiative")]

        asked = state.question and (state.question.key, state.question.prompt)
        acting = turn and [one.id for one in turn.pieces if one.id in shown and one.hp >= 0]
        done = state.game.clock.done & shown.keys()
        return {id: looks(one) for id, one in shown.items()}, asked, acting, done

    def outcomes(self):
        """Of the last command: who did what to whom, with which result, and how hard."""
        patch = self.gm.patch

        def blow(line):
            sums = [one["terms"] for one in line.get("sums", ()) if one["label"] == "Damage"]
            defence = re.compile("Hardness|DR |Resists")
            return [value for terms in sums for label, value in terms if not defence.match(label)]

        lines = [
            (line.get("rule"), line.get("about"), line["text"].count("fail"), blow(line))
            for line in unfolded(patch["lines"])
            if "secret" not in str(line.get("about", [""])[0]) and "more than" not in line["text"]
        ]
        cues = [one for one in patch["cues"] if "secret" not in one["id"]]
        return lines, [one | dict.fromkeys(["total", "dc", "amount"]) for one in cues]

    def plainly(self, payload):
        """With a name for each seat's random id."""
        text = json.dumps(payload)
        for seat in self.state.roster.seats:
            text = text.replace(seat.id, seat.name)
        return json.loads(text)

    def shown(self):
        """The last lines are in the export too, and a prompt's key is only a revision."""
        view = self.players[0].view | {"lines": None, "earlier": None}
        return view | {"prompt": view["prompt"] and view["prompt"] | {"key": None}}

    def told(self):
        patch = self.screen.patch
        return [patch.get(part) for part in ("things", "lines", "cues", "retracted", "order")]


class Twins:
    def __init__(self, store, random, monkeypatch, crowd=monkey.crowd):
        self.random, self.ids = random, Random()
        stub = SimpleNamespace(token_hex=lambda size: self.ids.randbytes(size).hex())
        monkeypatch.setattr(adding, "secrets", stub)
        self.both = [
            Twin(store, *pair) for pair in zip(scenes(random, crowd), SECRETS, strict=True)
        ]

    def agree(self, look):
        first, second = map(look, self.both)
        return first == second

    def check(self, look):
        first, second = (twin.plainly(look(twin)) for twin in self.both)
        assert first == second

    def play(self, person, act):
        """Gives whether the two could be compared."""
        seed, start = self.random.random(), self.both[0].state.revision
        face, replies = self.random.randint(1, 20), []
        for twin in self.both:
            self.ids.seed(seed)
            twin.face = face
            replies.append(twin.attempt(person, act))
        moved = [twin for twin in self.both if twin.state.revision > start]
        if person != -1 and len(moved) < 2:
            assert replies[0] == replies[1]
        if len(moved) == 2 and self.agree(Twin.in_plain_sight) and self.agree(Twin.outcomes):
            self.check(Twin.told)
            self.check(lambda twin: twin.screen.plan)
            return True
        for twin in moved:
            with suppress(Refusal):
                twin.gm.do("redo" if twin.news[-1].log.passing else "undo")
        for twin in self.both:
            while twin.state.revision < max(one.state.revision for one in self.both):
                twin.gm.do("rename", name="New table")
        return False


def next_act(random, twin):
    """Who acts, and how. The GM's attacks and notes are each twin's own."""
    state, seats = twin.state, (twin.gm.prompt or {}).get("seats", ())
    asked = [n for n, player in enumerate(twin.players) if player.viewer.seat.id in seats]
    if isinstance(state.question, Path) and random.random() < 0.4:
        sketch = monkey.sketch(random, state)
        return random.choice([*asked, -1]), lambda person: person.sketch(**sketch)
    if random.random() < 0.7:
        person, command = [*asked, -1][0], monkey.sensible(random, state)
    else:
        person, command = random.choice([0, 1, 2, -1, -1, -1]), monkey.whim(random, state)
    if command["type"] == "assign":
        command = {"type": "choose_dice", "real": True}

    def act(person):
        secret = person.evening.secret
        if command["type"] != "attack" or is_theirs(command["id"]):
            return person.send(command)
        other = {"name": secret, "bonus": len(secret) + 4, "damage": f"1d{len(secret)}+1"}
        return person.send(command | {"attack": command["attack"] | other})

    return person, act


@pytest.mark.parametrize(
    ("crowd", "seed"),
    [*((monkey.crowd, seed) for seed in (0, 1, 2, 4)), (monkey.fleet, 0), (monkey.fleet, 1)],
)
def test_players_receive_the_same_from_both(store, monkeypatch, crowd, seed):
    random, compared = Random(seed), 0
    twins = Twins(store, random, monkeypatch, crowd)
    first = twins.both[0]
    for _ in range(COMMANDS):
        if not twins.agree(Twin.in_plain_sight):
            break
        twins.check(Twin.shown)
        twins.check(lambda twin: twin.guest.exported_log)
        player = random.randrange(2)
        for event, fields in monkey.queries(random, first.state, first.players[player].viewer.seat):
            ask = methodcaller("ask", event, **fields)
            twins.check(methodcaller("attempt", player, ask))
        compared += twins.play(*next_act(random, first))
    assert compared >= COMMANDS // 3
    for revision in range(first.state.revision):
        twins.check(lambda twin, revision=revision: twin.guest.replay(revision))
