"""What is drawn on a diagram, besides the vehicle and the things."""

from msgspec import Struct

from wideturn.rules.model.grid import Rect

Point = tuple[float, float]


class _Mark(Struct, frozen=True, tag_field="mark"):
    steps: tuple[int, ...]
    """The steps of the guided walk that show it."""


class SquaresMark(_Mark, frozen=True, tag="squares"):
    kind: str
    rects: list[Rect]


class LandingMark(_Mark, frozen=True, tag="landing"):
    rect: Rect


class AreaMark(_Mark, frozen=True, tag="area"):
    """The turning area, which grows from a corner in the step `first`."""

    rect: Rect
    at: Point
    first: int


class EdgeMark(_Mark, frozen=True, tag="edge"):
    line: list[Point]


class TrackMark(_Mark, frozen=True, tag="track"):
    line: list[Point]


class ArrowMark(_Mark, frozen=True, tag="arrow"):
    """Straight between two points; a third, in the middle, bends it."""

    line: list[Point]


class CornerMark(_Mark, frozen=True, tag="corner"):
    at: Point


class LineLabelMark(_Mark, frozen=True, tag="line_label"):
    line: list[Point]
    text: str


class SquaresLabelMark(_Mark, frozen=True, tag="squares_label"):
    rect: Rect
    text: str


DiagramMark = (
    SquaresMark
    | LandingMark
    | AreaMark
    | EdgeMark
    | TrackMark
    | ArrowMark
    | CornerMark
    | LineLabelMark
    | SquaresLabelMark
)
