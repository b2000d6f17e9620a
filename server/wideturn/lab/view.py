"""All that the lab's page is sent."""

from collections.abc import Iterable
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from wideturn.lab import parameters, swerves, turns
from wideturn.lab.bench import DRIVER, VEHICLE, Bench, build_thing
from wideturn.lab.diagram import Bounds, Diagram
from wideturn.lab.parameters import CUSTOM, NO_TEAM, BadParameter, LabSetup, PlacedThing
from wideturn.lab.presets import PRESETS
from wideturn.lab.resolving import TurnResolution, resolution
from wideturn.library import catalogue
from wideturn.rules.collision.targets import must_ram
from wideturn.rules.driving.actions import Action, Declaration
from wideturn.rules.driving.turning import turning_area
from wideturn.rules.engine.dice import Throw
from wideturn.rules.model.fields import MAX_LENGTH, Refusal
from wideturn.rules.model.grid import FEET, Facing, Rect
from wideturn.rules.model.scene import Setting
from wideturn.rules.turn.deeds import Drive
from wideturn.rules.turn.game import new_game
from wideturn.table import dice
from wideturn.table.commands.draft import Draft
from wideturn.table.seats import Roster
from wideturn.table.state import State
from wideturn.table.views.things import ThingView, looks

_SHELF = ("commoner", "goblin", "ogre", "crate", "masonry_wall", "tree")
_NEARBY = range(-8, 9)


class BenchFigures(Struct, frozen=True):
    """The vehicle's, as the page's fields show them."""

    width: int
    length: int
    team: str
    facing: Facing
    speed: int
    hp: int
    max_hp: int


class AddableThing(Struct, frozen=True):
    thing: ThingView
    placed: PlacedThing


class LabChoices(Struct, frozen=True):
    presets: list[tuple[str, str, str]]
    """Each one's key, name and description."""
    vehicles: list[tuple[str, str]]
    teams: list[str]
    facings: list[Facing]
    sides: list[str]
    speeds: list[int]
    longest: int


class LabView(Struct, frozen=True):
    parameters: dict[str, str]
    """The lab's parameters, with any preset spelt out."""
    notice: str | None
    setup: LabSetup
    title: str
    walk: list[tuple[str, str]]
    """A heading and one sentence for each step."""
    diagrams: tuple[Diagram, Diagram]
    frame: Bounds
    square_feet: int
    setting: Setting
    vehicle: ThingView
    figures: BenchFigures
    driver: ThingView
    axes: tuple[tuple[int, int], tuple[int, int]]
    """The driver's right and ahead, on the grid."""
    things: list[ThingView]
    pushable: list[str]
    sequence: tuple[str, ...]
    resolution: TurnResolution | None
    shelf: list[AddableThing]
    choices: LabChoices


def view(
    pairs: Iterable[tuple[str, str]], throw: Throw = dice.throw, edited: str | None = None
) -> LabView:
    """`edited` is the parameter that the reader has just changed on the page."""
    pairs = list(pairs)
    try:
        setup, spelt_out = parameters.read(pairs, edited)
        bench = Bench.of(setup, edited)
    except BadParameter as bad:
        if bad.name == edited:
            # This is shown beside her field, which has its own name.
            raise Refusal(bad.code, f"That {bad.problem}.") from None
        raise
    vehicle, board = bench.vehicle, bench.board()
    for name, value in (("hp", vehicle.hp), ("speed", vehicle.speed)):
        if name in spelt_out:
            spelt_out[name] = str(value)
    lesson, resolved = (turns if setup.tab == "turns" else swerves).lesson(bench), None
    if setup.tab == "turns":
        resolved, to_come = resolution(bench, throw)
        lesson.diagrams[-1].verdicts.update(to_come)
    return LabView(
        parameters=spelt_out,
        notice=parameters.misspelling(name for name, _ in pairs),
        setup=setup,
        title=lesson.title,
        walk=lesson.walk,
        diagrams=lesson.diagrams,
        frame=lesson.frame(vehicle.rig),
        square_feet=FEET,
        setting=board.setting,
        vehicle=looks(vehicle),
        figures=BenchFigures(
            width=vehicle.width,
            length=vehicle.length,
            team=vehicle.pullers[0].kind if vehicle.pullers else NO_TEAM,
            facing=vehicle.facing,
            speed=vehicle.speed,
            hp=vehicle.hp,
            max_hp=vehicle.max_hp,
        ),
        driver=looks(board.things[DRIVER]),
        axes=(vehicle.facing.right.vector, vehicle.facing.vector),
        things=[looks(thing) for thing in bench.things],
        pushable=[thing.id for thing in bench.things if not must_ram(vehicle, thing)],
        sequence=bench.course.sequence,
        resolution=resolved,
        shelf=_shelf(bench),
        choices=_choices(bench),
    )


def _choices(bench: Bench) -> LabChoices:
    kind = bench.setup.vehicle
    pulled = kind == CUSTOM or catalogue.DESIGNS[kind].harness
    return LabChoices(
        presets=[(key, preset.name, preset.about) for key, preset in PRESETS.items()],
        vehicles=[(CUSTOM, "Any size"), *((k, d.name) for k, d in catalogue.DESIGNS.items())],
        teams=[NO_TEAM, *(catalogue.PULLERS if pulled else ())],
        facings=list(Facing),
        sides=list(parameters.SIDES),
        speeds=list(range(FEET, bench.vehicle.top_speed + 1, FEET)),
        longest=MAX_LENGTH,
    )


def table_start(pairs: Iterable[tuple[str, str]]) -> State:
    """The set-up as it is before the turn, with that turn prepared."""
    bench = Bench.of(parameters.read(pairs)[0])
    preset = PRESETS.get(bench.setup.preset or "")
    name = preset.name if preset else "From the lab"
    goal = "Go plays the turn from the lab. Undo takes its check back, for you to roll."
    game = new_game(replace(bench.board().scene(name), goal=goal))
    clock = replace(game.clock, prepared=bench.course)
    return State(0, game._replace(clock=clock), Roster.new(name))


def show_the_turn(draft: Draft) -> None:
    """The Turn is made and its path drawn, for Go to play. Undo leaves the check to the dice."""
    declared = Declaration(vehicle=VEHICLE, action=Action.TURN, verdict=True)
    course, draft.turn = draft.game.clock.prepared, draft.game.clock.serial
    draft.sum_up("the lab’s Turn")
    draft.apply(Drive(declared))
    assert draft.game.pending
    draft.game = draft.game._replace(pending=replace(draft.game.pending, sketch=course))


def _shelf(bench: Bench) -> list[AddableThing]:
    """What can be added, each on free squares as near the middle of the turning area as can be."""
    if len(bench.things) == parameters.MAX_THINGS:
        return []
    vehicle = bench.vehicle
    area = turning_area(vehicle.rig, vehicle.pose, bench.setup.turn == "left")
    right, ahead = map(int, vehicle.rig.locate(vehicle.pose, area).centre)
    offsets = sorted(product(_NEARBY, _NEARBY), key=lambda by: by[0] ** 2 + by[1] ** 2)
    taken: list[Rect] = [thing.rect for thing in (vehicle, *bench.things)]

    def is_free(placed: PlacedThing) -> bool:
        return not any(map(build_thing(vehicle, placed).rect.overlaps, taken))

    shelf = []
    for kind in _SHELF:
        places = (PlacedThing(kind, right + dx, ahead + dy) for dx, dy in offsets)
        placed = next(filter(is_free, places), PlacedThing(kind, right, ahead))
        shelf.append(AddableThing(looks(build_thing(vehicle, placed)), placed))
    return shelf
