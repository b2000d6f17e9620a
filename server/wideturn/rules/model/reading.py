"""Reading JSON that people typed, with errors that name the thing and the field."""

import difflib
import json
import re
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from wideturn.rules.model.fields import Refusal
from wideturn.rules.model.scene import FORMAT

T = TypeVar("T")

MAX_VALUES = 2_000_000

_SURROGATE = re.compile("[\ud800-\udfff]")
_PLAIN = {
    "`str` of length >= 1": "some text",
    "`int` that's": "a whole number that is",
    "`int`": "a whole number",
    "`float`": "a number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "an object",
    "`null`": "null",
    "`int | null`": "a whole number",
    "`str | null`": "text",
    " of length <=": " no longer than",
    " of length >=": " at least as long as",
    " <=": " of at most",
    " >=": " of at least",
    "Object missing required field": "it needs the field",
    "Expected": "expected",
    "`": '"',
}


def count_values(text: bytes) -> int:
    """At most this many are in that JSON, since each follows one of these marks."""
    return sum(map(text.count, b",[{"))


def check_values(count: int, most: int = MAX_VALUES) -> None:
    """Parsed values take many times the memory of their text, so they are counted first."""
    if count > most:
        raise Refusal("limit", f"The file holds more than {most:,} values.")


_FOR_A_PAGE = (
    (r"`str` of length >= 1", "It cannot be empty."),
    (r"of length <= (\d+)", r"It can be at most \1 long."),
    (r"multiple of (\d+)", r"It must be a multiple of \1."),
    (r">= (-?\d+)", r"It must be at least \1."),
    (r"<= (-?\d+)", r"It can be at most \1."),
    (r"Expected `int", "It must be a whole number."),
    (r"Expected `float", "It must be a number."),
    (r"Invalid (enum )?value", "That is not one of the choices."),
)


def parse(data: bytes, most_values: int = MAX_VALUES) -> Any:
    """JSON in UTF-8, UTF-16 or UTF-32, with field names in any case and stray spaces dropped."""
    if not data:
        raise Refusal("file", "The file is not JSON: it is empty.")
    check_values(count_values(data), most_values)
    try:
        text = data.decode(json.detect_encoding(data), "surrogatepass")
        del data  # A map's file can be hundreds of megabytes.
        return json.loads(text, object_pairs_hook=_tidy_object)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal("file", f"The file is not JSON: {error.msg} at {where}.") from None
    except UnicodeDecodeError:
        raise Refusal("file", "The file is not UTF-8 or UTF-16 text: save it as UTF-8.") from None
    except (RecursionError, ValueError):
        raise Refusal("file", "The file nests too deep or has too long a number.") from None


def _tidy_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    tidy: dict[str, Any] = {}
    for key, value in pairs:
        name = key.strip().lower()
        broken = isinstance(value, str) and not value.isascii() and _SURROGATE.search(value)
        if broken or name in tidy:
            fault = "is not valid Unicode" if broken else "is given twice"
            owner = f' in "{tidy["id"]}"' if "id" in tidy else ""
            raise Refusal("file", f"The field {json.dumps(name)} {fault}{owner}.")
        tidy[name] = [*map(_stripped, value)] if isinstance(value, list) else _stripped(value)
    tidy.pop("$schema", None)  # That one is for the editor.
    return tidy


def _stripped(value: Any) -> Any:
    return value.strip() if isinstance(value, str) else value


def read(raw: Any, kind: type[T]) -> T:
    """Parsed JSON as one of the game's types. 25.0 and "25" both count as 25."""
    scene = raw.get("scene", raw) if isinstance(raw, dict) else None
    version = scene.get("format") if isinstance(scene, dict) else None
    if isinstance(version, int | float) and version > FORMAT:
        raise Refusal(
            "file",
            f'The field "format" is {version}, and this Wideturn reads up to {FORMAT}. '
            "Upgrade Wideturn to open it.",
        )
    try:
        return msgspec.convert(raw, kind, strict=False)
    except msgspec.ValidationError as error:
        message = _explain(str(error), raw, inspect.type_info(kind))
        raise Refusal("file", message, plain_problem(error)) from None
    except UnicodeEncodeError:
        raise Refusal("file", "Some text in it is not valid Unicode.") from None


def plain_problem(error: Exception) -> str:
    """For a page, on which the field that she has just typed in says which is meant."""
    problem = str(error).partition(" - at ")[0]
    for pattern, words in _FOR_A_PAGE:
        if found := re.search(pattern, problem):
            return found.expand(words)
    return "That cannot be used here." if "`" in problem else f"{problem[0].upper()}{problem[1:]}."


def _explain(error: str, raw: Any, kind: inspect.Type | None) -> str:
    problem, _, path = error.partition(" - at ")
    owner = ""
    fields: list[str] = []
    if isinstance(raw, dict) and "id" in raw and "type" in raw:
        owner = f'{str(raw["type"]).capitalize()} "{raw.get("name") or raw["id"]}"'
    for name, index in re.findall(r"\.(\w+)|\[(\d+)\]", path):
        raw = raw.get(name) if isinstance(raw, dict) else raw[int(index)] if index else None
        kind = _inside(kind, name, raw.get("type") if isinstance(raw, dict) else None)
        if name:
            fields.append(name)
        elif isinstance(raw, dict) and fields:
            which = f'"{raw["id"]}"' if raw.get("id") else f"number {int(index) + 1}"
            noun = fields[-1].removesuffix("s")
            owner = f"{owner}, {noun} {which}" if owner else f"{noun.capitalize()} {which}"
            fields = []
    where = ", ".join(filter(None, [owner, f'field "{".".join(fields)}"' if fields else ""]))
    sentence = f"{where}: {_reword(problem, raw, kind)}" if where else _reword(problem, raw, kind)
    return f"{sentence[0].upper()}{sentence[1:400]}."


def _inside(kind: inspect.Type | None, name: str, tag: object) -> inspect.Type | None:
    """The type of a record's field or of a list's items. Of several, the one with this tag."""
    found: inspect.Type | None = getattr(kind, "item_type", None)
    if isinstance(kind, inspect.StructType):
        found = next((field.type for field in kind.fields if field.encode_name == name), None)
    while isinstance(found, inspect.Metadata | inspect.UnionType):
        options = (found.type,) if isinstance(found, inspect.Metadata) else found.types
        found = max(options, key=lambda one: isinstance(one, inspect.StructType) and one.tag == tag)
    return found


def _reword(problem: str, value: Any, kind: inspect.Type | None) -> str:
    unknown = re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL)
    if unknown:
        known = [f.encode_name for f in kind.fields] if isinstance(kind, inspect.StructType) else []
        close = difflib.get_close_matches(unknown[1], known, n=1, cutoff=0.7)
        return f'there is no field "{unknown[1]}"' + (f' (is it "{close[0]}"?)' if close else "")
    if isinstance(kind, inspect.EnumType):
        return f"{json.dumps(value)} is not one of {', '.join(word.value for word in kind.cls)}"
    problem = problem.partition(", got")[0].removesuffix(".0")
    for technical, plain in _PLAIN.items():
        problem = problem.replace(technical, plain)
    return problem if isinstance(value, dict | list) else f"{problem}, not {json.dumps(value)}"
