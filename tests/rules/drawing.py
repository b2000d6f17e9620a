'''Small drawn boards, and turns played on them.

    draw("""
        # #
        . o
        W W
        W W
    """, W={"speed": 10}, o={"cmd": 14})

The top left square is (0, 0). Each character is one thing, and its id: a capital is a vehicle's
rig, a small letter a creature, `#` and `%` solid objects, and `*` a loose one. A vehicle faces
north and has a driver, "W's driver", in its hull's front left square. A keyword named for a
character changes that thing's fields, and any other keyword is a field of the scene.
'''

from wideturn.rules.collision.drive import drive
from wideturn.rules.engine.events import Met
from wideturn.rules.engine.play import Play
from wideturn.rules.engine.questions import Choice
from wideturn.rules.model import reading
from wideturn.rules.model.board import Board
from wideturn.rules.model.grid import Facing, Pose, Rect, Rig
from wideturn.rules.model.scene import Scene
from wideturn.rules.resolve import Order, Script
from wideturn.rules.turn.game import perform

DRIVER = "W's driver"
WAGON = {"propulsion": ["pushed"], "acceleration": 25, "max_speed": 100, "max_hp": 100}


def draw(picture="W W\nW W", **changes):
    blocks = {}
    for y, line in enumerate(picture.strip().splitlines()):
        for x, mark in enumerate(line.split()):
            if mark != ".":
                blocks[mark] = blocks.get(mark, Rect(x, y)).joined(Rect(x, y))
    scene = {"vehicles": [], "creatures": list(changes.pop("creatures", [])), "objects": []}
    for mark, block in blocks.items():
        fields = {"id": mark, "x": block.x, "y": block.y, **changes.pop(mark, {})}
        if mark.isupper():
            _add_vehicle(scene, block, fields)
        elif mark.islower():
            size = {1: "medium", 2: "large", 3: "huge"}[block.width]
            scene["creatures"].append({"hp": 50, "size": size, **fields})
        else:
            shape = {"width": block.width, "height": block.height, "solid": mark != "*"}
            scene["objects"].append({"hp": 500, **shape, **fields})
    return Board.of(reading.read(scene | changes, Scene))


def _add_vehicle(scene, block, fields):
    facing, team = Facing(fields.pop("facing", "north")), fields.get("team_length", 0)
    rig = Rig(block.height, block.width) if facing.vector[0] else Rig(block.width, block.height)
    driver, id = fields.pop("driver", {}), fields["id"]
    if driver is not None:
        x, y, _, _ = rig.place(Pose(block.x, block.y, facing), Rect(0, -1 - team))
        fields["driver"] = f"{id}'s driver"
        figures = {"hp": 50, "driving": 10, **driver}
        scene["creatures"].append({"id": fields["driver"], "x": x, "y": y, "aboard": id, **figures})
    shape = {"facing": facing, "width": rig.width, "length": rig.length - team}
    scene["vehicles"].append(WAGON | shape | fields)


def tame(dice):
    """A d20 shows 10, which is just enough to drive. Every other die shows 1."""
    return 10 if dice.sides == 20 else dice.number


class Watched:
    """Short ways to ask about a `board`, the `events` so far and the questions `asked`."""

    def __getitem__(self, id):
        return self.board.things[id]

    def at(self, id):
        return self[id].x, self[id].y

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def contacts(self):
        return [(met.target, met.maneuver) for met in self.told(Met)]

    @property
    def happenings(self):
        """The kinds of the events that hold no roll."""
        return [type(one) for one in self.events if type(one).__module__.endswith("happenings")]

    @property
    def offers(self):
        """The options of each choice that came up."""
        choices = [question for question in self.asked if isinstance(question, Choice)]
        return [[option.value for option in choice.options] for choice in choices]


class Turn(Watched, Play):
    """A play that keeps the questions that it asked. `choices` answers them by topic."""

    def __init__(self, board, action="keep_going", choices=(), **order):
        self.order = reading.read({"vehicle": "W", "action": action, **order}, Order)
        self.asked, choices, script = [], dict(choices), Script(board, self.order, tame)

        def ask(question):
            self.asked.append(question)
            if isinstance(question, Choice) and question.topic in choices:
                return question.accept(choices[question.topic])
            return script(question)

        super().__init__(board, ask)


def take_turn(board, action="keep_going", **order):
    turn = Turn(board, action, **order)
    drive(turn, turn.order)
    return turn


def do(board, deed, **rolls):
    """A deed out of any turn, with these totals by purpose."""
    turn = Turn(board, rolls=rolls)
    perform(turn, deed)
    return turn
