"""The question of where a move goes."""

from dataclasses import dataclass

from wideturn.rules.driving.steps import Leg
from wideturn.rules.engine.questions import Question, read_answer
from wideturn.rules.model.course import Course
from wideturn.rules.model.fields import Refusal


@dataclass(frozen=True, kw_only=True)
class Path(Question[Course]):
    leg: Leg
    vehicle: str
    speed_before: int
    """The vehicle's, before its action."""
    controlled: bool
    use_wisdom: bool
    matters: bool
    """Whether there is anything to choose."""

    def accept(self, answer: object) -> Course:
        course = read_answer(answer, Course)
        if course.bull_rush and not self.controlled:
            raise Refusal("bull_rush", "An uncontrolled vehicle cannot bull rush.")
        self.leg.follow(course.steps)
        return course
