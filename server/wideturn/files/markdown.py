"""The log as Markdown."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from wideturn.table.log.lines import Line

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@]|^[-+=]|[.:](?=[\w/])")
_NUMBERED = re.compile(r"^(\d+)([.)])")


def log(name: str, lines: Iterable[Line]) -> str:
    blocks = [f"# {_plain(name)}\n"]
    for rounds, run in groupby(lines, lambda line: line.tone == "round" and not line.undone):
        if rounds:
            blocks += [f"## {_plain(line.text)}\n" for line in run]
        else:
            blocks.append("".join(item for line in run for item in _items(line, "")))
    return "\n".join(blocks)


def _items(line: Line, indent: str) -> Iterator[str]:
    struck = "~~" * line.undone
    yield f"{indent}- {struck}{_plain(line.text)}{struck}\n"
    for each in line.sums:
        terms = ", ".join(f"{label} {value:+}" for label, value in each.terms)
        yield f"{indent}  - {_plain(f'{each.label} {each.total}: {terms}')}\n"
    for detail in line.details:
        yield from _items(detail, indent + "  ")


def _plain(text: str) -> str:
    """On one line, with nothing that would read as markup, a list or a link."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
