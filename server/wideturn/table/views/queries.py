"""What a viewer can ask of a table about her own pieces."""

from msgspec import Struct
from msgspec.structs import replace

from wideturn.rules.driving.actions import Declaration
from wideturn.rules.driving.path import Path
from wideturn.rules.model.fields import Ids, Record, Refusal
from wideturn.rules.turn.acts.casting import Cast
from wideturn.rules.turn.acts.ships import Fire
from wideturn.secrecy.known import Known, is_secret
from wideturn.table.commands.deeds import among, own_question, permit_vehicle_act
from wideturn.table.commands.draft import Draft
from wideturn.table.commands.spoilers import find_spoilers
from wideturn.table.oracle import asked_seat
from wideturn.table.seats import Viewer
from wideturn.table.state import State
from wideturn.table.views import banks, cards, offers, powers, previews
from wideturn.table.views.prompts import PathPrompt, prompt
from wideturn.table.views.ranges import Looker, Ranges, with_marks
from wideturn.table.views.road import with_road
from wideturn.table.views.sheets import Sheets, party_sheets
from wideturn.table.views.sketch import Shown, Sketch, course_for
from wideturn.table.views.targets import Sizing, TargetOffers, target_offers
from wideturn.table.views.things import ThingView, whole_view


def _knowing(state: State, viewer: Viewer, id: str) -> Known:
    known = state.known(viewer.is_gm)
    if not state.roster.controls(viewer, known.board, id):
        raise Refusal("forbidden", "That is not yours.")
    return known


def hand(state: State, viewer: Viewer, declared: Declaration) -> cards.Hand:
    known = _knowing(state, viewer, declared.vehicle)
    return with_road(known.board, declared, cards.hand(known.board, known.clock, declared))


def preview(state: State, viewer: Viewer, declared: Declaration) -> previews.Preview:
    return previews.preview(_knowing(state, viewer, declared.vehicle).board, declared)


def measure(state: State, viewer: Viewer, to: offers.Destination) -> offers.Measure:
    return offers.measure(_knowing(state, viewer, to.id), to)


def target(state: State, viewer: Viewer, sizing: Sizing) -> TargetOffers:
    return target_offers(_knowing(state, viewer, sizing.id), sizing)


def aim(state: State, viewer: Viewer, laying: banks.Laying) -> banks.Shots:
    permit_vehicle_act(state, viewer, Fire(laying.id, laying.bank, laying.target))
    return banks.laid(state.known(viewer.is_gm), laying)


def cast(
    state: State, viewer: Viewer, pointing: powers.Pointing, common: State
) -> tuple[powers.Aimed, powers.PowerArea]:
    """What she is shown, and what everyone else is. In `common`, her hidden pieces are hidden."""
    known, public = _knowing(state, viewer, pointing.id), common.known(gm=False).board
    aimed = powers.aim_power(known, pointing)
    deed = aimed.offer and not aimed.offer.why_not and aimed.offer.command
    # Her own corner or height might be that of something hidden which she has tapped.
    seen = all(id in public.things for id in filter(None, (pointing.id, pointing.thing)))
    return aimed, powers.area_of(public, deed) if isinstance(
        deed, Cast
    ) and seen else powers.PowerArea()


def stock(state: State, viewer: Viewer, training: powers.Training) -> powers.StockPowers:
    return powers.stock_powers(training)


def ranges(state: State, viewer: Viewer, piece: Looker) -> Ranges:
    return with_marks(_knowing(state, viewer, piece.id), piece)


class Wanted(Record, frozen=True):
    ids: Ids


class Wholes(Struct):
    things: list[ThingView]


def whole(state: State, viewer: Viewer, wanted: Wanted) -> Wholes:
    known = state.known(viewer.is_gm)
    return Wholes([whole_view(known, id) for id in dict.fromkeys(wanted.ids)])


def sheets(state: State, viewer: Viewer, _: object) -> Sheets:
    return party_sheets(state.known(viewer.is_gm), state.roster)


class SpoilerView(Struct):
    key: str
    text: str
    mend: str
    """The words for its `mend` command."""


class Spoilers(Struct):
    spoilers: list[SpoilerView]


def spoilers(state: State, viewer: Viewer, _: object = None) -> Spoilers:
    if not viewer.is_gm:
        raise Refusal("forbidden", "Only the GM can do that.")
    found = find_spoilers(state.game.board, state.roster)
    return Spoilers([SpoilerView(one.key, one.text, one.label) for one in found])


def draw(sketch: Sketch, draft: Draft) -> None:
    """Stores the path as it is drawn, so that every screen shows the same, whenever it looks."""
    state, pending = draft.state, draft.game.pending
    question = own_question(state, draft.viewer)
    if not (pending and isinstance(question, Path)):
        raise Refusal("turn", "Nobody is picking a path now.")
    # Even the GM's route takes no account of what is hidden, since everyone sees it.
    seen = state.for_seat(asked_seat(state.roster, state.board, question))
    known = seen.known(gm=is_secret(seen.board, question))
    course = among(draft.known.board, course_for(known, question, sketch))
    # A change that is sent again, because its answer was lost, finds its own result.
    if sketch.over and course != pending.sketch and sketch.over != _shown(state, draft.viewer):
        raise Refusal("redrawn", "The path was redrawn meanwhile, so your change was dropped.")
    draft.game = draft.game._replace(pending=replace(pending, sketch=course))


def _shown(state: State, viewer: Viewer) -> Shown:
    asked = prompt(state.for_seat(viewer.seat), viewer.is_gm)
    assert isinstance(asked, PathPrompt)
    plan = asked.plan
    return Shown(
        key=asked.key,
        steps=tuple(plan.steps),
        bull_rush=tuple(plan.bull_rush),
        sequence=tuple(plan.sequence),
    )
