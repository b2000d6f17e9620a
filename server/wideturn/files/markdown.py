"""The log as Markdown."""

import re
from collections.abc import Iterable, Iterator

from wideturn.table.log import Line

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@]|^[-+=]|[.:](?=[\w/])")
_NUMBERED = re.compile(r"^(\d+)([.)])")


def log(name: str, lines: Iterable[Line]) -> str:
    parts = [f"# {_plain(name)}\n\n"]
    for line in lines:
        if line.tone == "round":
            parts.append(f"\n## {_plain(line.text)}\n\n")
        else:
            parts.extend(_items(line, ""))
    return "".join(parts)


def _items(line: Line, indent: str) -> Iterator[str]:
    yield f"{indent}- {_plain(line.text)}\n"
    for label, terms, total in ((one.label, one.terms, one.total) for one in line.sums):
        parts = ", ".join(f"{term.label} {term.value:+}" for term in terms)
        yield f"{indent}  - {_plain(f'{label} {total}: {parts}')}\n"
    for detail in line.details:
        yield from _items(detail, indent + "  ")


def _plain(text: str) -> str:
    """On one line, with nothing that would read as markup, a list or a link."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
