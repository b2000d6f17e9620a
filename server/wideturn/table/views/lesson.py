"""What a pupil is told of her lesson."""

from msgspec import Struct

from wideturn.library import school


class LessonView(Struct, frozen=True):
    key: str
    number: int
    title: str
    rule: str
    par: int
    next: str | None
    advice: str
    """What to try after a failure."""


def lesson_view(key: str | None) -> LessonView | None:
    if key is None or key not in school.LESSONS:
        return None
    lesson = school.LESSONS[key]
    number, next = school.number(key), school.after(key)
    return LessonView(key, number, lesson.title, lesson.hint, lesson.par, next, lesson.advice)
