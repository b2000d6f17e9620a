"""A table's short code: stored as six letters, and typed on a TV as the number that they spell."""

import re
import secrets

_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
_PLACES = [len(_LETTERS) ** power for power in reversed(range(6))]
_CODES = len(_LETTERS) ** len(_PLACES)


def _spelled(number: int) -> str:
    return "".join(_LETTERS[number // place % len(_LETTERS)] for place in _PLACES)


def new_code() -> str:
    return _spelled(secrets.randbelow(_CODES))


def in_digits(code: str) -> str:
    """Such as "042 917 305"."""
    number = sum(_LETTERS.index(one) * place for one, place in zip(code, _PLACES, strict=True))
    return f"{number:011,}".replace(",", " ")


def as_stored(typed: str) -> str:
    """From either form, however it is spaced."""
    code = "".join(filter(str.isalnum, typed)).upper()
    return _spelled(int(code)) if re.fullmatch("[0-9]{9}", code) and int(code) < _CODES else code
