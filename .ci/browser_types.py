"""Prints the browser's types, made from the server's. `make types` stores them."""

import json
from typing import Any, get_args

from msgspec import inspect

from wideturn.home.shelf import Shelf
from wideturn.home.tables import TableList
from wideturn.lab.view import LabView
from wideturn.rules.engine.book import Citation
from wideturn.rules.model.course import Course
from wideturn.rules.model.effect import Effect
from wideturn.table.commands.messages import Playing
from wideturn.table.views.palette import Catalogue, SamplePicture
from wideturn.trial import Trial
from wideturn.web import homes, protocol, ways_in
from wideturn.web.tables import Party
from wideturn.web.trials import Progress

HEAD = """\
// Made by `make types` from the server's structs. Only the type checker reads it.

type Keys<T> = T extends unknown ? keyof T : never;
/** One of several, in which a field that only the others have can be read, as undefined. */
type OneOf<T, All = T> = T extends unknown
  ? T & { [K in Exclude<Keys<All>, keyof T>]?: undefined }
  : never;

export type Thing = OneOf<VehicleView | CreatureView | ObjectView | WallView>;
export type Prompt = NonNullable<View["prompt"]>;
export type Command = Sent.Message["command"];
/** Any fields of a thing. */
export type Fields = { [K in Keys<Thing>]?: Thing[K] };
"""

LOOSE = {
    ("Edit", "fields"): "Fields",
    ("Add", "figures"): "Fields | null",
    ("GiveEffect", "effect"): "Effect",
    ("Add", "aboard"): "Fields[] | null",
    ("Configure", "fields"): 'Partial<Omit<Setting, "options">> & { options?: Partial<Options> }',
    ("Answer", "value"): "number | string | Partial<Course> | Pose | null",
}
"""Fields that the server checks only once it knows what they are for."""

PLAIN = {
    inspect.AnyType: "unknown",
    inspect.NoneType: "null",
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
}


class Declarations:
    """`sent` is for what the browser sends, in which any field with a default may be left out."""

    def __init__(self, sent: bool) -> None:
        self.sent = sent
        self._bodies: dict[str, str] = {}
        self._classes: dict[str, type] = {}

    def lines(self) -> list[str]:
        return [f"export type {name} = {body};" for name, body in sorted(self._bodies.items())]

    def of(self, annotation: Any) -> str:
        return self._spelt(inspect.type_info(annotation))

    def _spelt(self, kind: inspect.Type) -> str:
        match kind:
            case inspect.Metadata():
                return self._spelt(kind.type)
            case inspect.UnionType():
                return self._union(kind.types)
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case inspect.CollectionType():
                item = self._spelt(kind.item_type)
                return f"({item})[]" if " | " in item else f"{item}[]"
            case inspect.TupleType():
                return f"[{', '.join(map(self._spelt, kind.item_types))}]"
            case inspect.DictType():
                return f"Record<string, {self._spelt(kind.value_type)}>"
            case inspect.EnumType() | inspect.NamedTupleType() | inspect.StructType():
                return self._named(kind)
        return PLAIN[type(kind)]

    def _union(self, kinds: tuple[inspect.Type, ...]) -> str:
        structs = [self._spelt(kind) for kind in kinds if isinstance(kind, inspect.StructType)]
        others = [self._spelt(kind) for kind in kinds if not isinstance(kind, inspect.StructType)]
        if "VehicleView" in structs:
            structs = ["Thing"]
        elif len(structs) > 1 and not self.sent:
            structs = [f"OneOf<{' | '.join(structs)}>"]
        return " | ".join(structs + others)

    def _named(self, kind: inspect.EnumType | inspect.NamedTupleType | inspect.StructType) -> str:
        name = kind.cls.__name__
        if self._classes.setdefault(name, kind.cls) is not kind.cls:
            raise SystemExit(f"Two types on the wire are called {name}.")
        if name not in self._bodies:
            self._bodies[name] = ""  # It may hold itself.
            self._bodies[name] = self._body(kind)
        return name

    def _body(self, kind: inspect.EnumType | inspect.NamedTupleType | inspect.StructType) -> str:
        if isinstance(kind, inspect.EnumType):
            return " | ".join(json.dumps(word.value) for word in kind.cls)
        if isinstance(kind, inspect.NamedTupleType):
            return f"[{', '.join(f'{one.name}: {self._spelt(one.type)}' for one in kind.fields)}]"
        fields = [f'{kind.tag_field}: "{kind.tag}"'] if kind.tag else []
        fields += [self._field(kind, field) for field in kind.fields]
        return f"{{ {'; '.join(fields)} }}" if fields else "object"

    def _field(self, owner: inspect.StructType, field: inspect.Field) -> str:
        unset = field.default is field.default_factory is inspect.NODEFAULT
        omitted = self.sent or owner.cls.__struct_config__.omit_defaults
        optional = not field.required and (omitted or unset)
        spelt = LOOSE.get((owner.cls.__name__, field.name)) or self._spelt(field.type)
        if optional and field.default is None and not self.sent:
            spelt = spelt.removesuffix(" | null")
        return f"{field.encode_name}{'?' * optional}: {spelt}"


def _block(head: str, lines: list[str]) -> str:
    return "\n".join([f"\nexport {head} {{", *(f"  {line}" for line in lines), "}"])


def main() -> None:
    heard, sent = Declarations(sent=False), Declarations(sent=True)
    questions = [f"{event}: {sent.of(data)};" for event, (data, _) in protocol.ASKED.items()]
    replies = [f"{event}: {heard.of(reply)};" for event, (_, reply) in protocol.ASKED.items()]
    events = [f"{event}: {heard.of(data)};" for event, data in protocol.TOLD.items()]
    for root in (protocol.Refused, Catalogue, SamplePicture, Citation, LabView, Progress):
        heard.of(root)
    for reply in (ways_in.WaysIn, homes.OwnHome, homes.Listed, TableList, Shelf, Party):
        heard.of(reply)
    sent.of(Course)
    sent.of(Effect)
    sent.of(Trial)
    plays = " | ".join(f'"{play.__struct_config__.tag}"' for play in get_args(Playing))
    print(HEAD, f"export type Play = {plays};", *heard.lines(), sep="\n")
    print(_block("interface Replies", replies), _block("interface Events", events), sep="\n")
    asked = f"export interface Questions {{ {' '.join(questions)} }}"
    print(_block("namespace Sent", [*sent.lines(), asked]))


if __name__ == "__main__":
    main()
