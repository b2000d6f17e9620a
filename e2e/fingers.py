"""Real touches, as a phone's screen reports them."""


class Fingers:
    def __init__(self, person):
        self.person = person
        self._screen = person.context.new_cdp_session(person.page)

    def _report(self, kind, points):
        touches = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        self._screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def down(self, *points):
        self.person.pause()
        for count in range(len(points)):
            self._report("touchStart", points[: count + 1])

    def up(self):
        self._report("touchEnd", [])
        self.person.settle()

    def tap(self, point):
        self.down(point)
        self.up()

    def slide(self, *strokes):
        """Each stroke is a finger's start and end: one drags, and two pinch."""
        self.down(*(start for start, _ in strokes))
        for part in (0.25, 0.5, 0.75, 1):
            points = [(x + (to[0] - x) * part, y + (to[1] - y) * part) for (x, y), to in strokes]
            self._report("touchMove", points)
        self.up()
