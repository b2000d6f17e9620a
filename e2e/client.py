"""Someone at a table, who has only docs/protocol.md and a websocket to go by."""

import itertools
import json
import secrets
import time
from urllib.parse import urlsplit

import websocket


class Refused(Exception):
    pass


PATIENCE = 60
DROPPED = (websocket.WebSocketException, OSError)


def open_socket(link, **options):
    url = urlsplit(link)
    address = f"ws{url.scheme[4:]}://{url.netloc}/socket.io/?EIO=4&transport=websocket"
    options = {
        "timeout": PATIENCE,
        "skip_utf8_validation": True,
        "suppress_origin": True,
        **options,
    }
    socket = websocket.create_connection(address, **options)
    socket.recv()
    return socket


def with_key(link, key):
    return f"{link.partition('#')[0]}#{key}"


def on_server(link, server):
    return server.url + link[link.index("/table/") :]


def repainted(ground, change):
    ground = [one for place, one in enumerate(ground) if place not in change["removed"]]
    for place, one in change["added"]:
        ground.insert(place, one)
    return ground


class Client:
    """Reads only while it waits for something, and keeps its view from the patches alone."""

    def __init__(self, link, **options):
        self.link, url = link, urlsplit(link)
        self.table, self.key = url.path.rpartition("/")[2], url.fragment
        self.view, self.heard, self.answers, self.joined = None, [], {}, False
        self._numbers = itertools.count(1)
        self.socket = open_socket(link, **options)
        self.socket.send("40" + json.dumps({"table": self.table, "key": self.key}))
        self.until(lambda: self.joined)

    def close(self):
        self.socket.close(timeout=1)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE  # Pings alone would keep the socket waiting.
        while not condition():
            assert time.monotonic() < deadline, "That never came."
            self.take(self.socket.recv())

    def take(self, text):
        if not text:
            raise ConnectionResetError
        if text == "2":
            self.socket.send("3")
        elif text.startswith("40"):
            self.joined = True
        elif text.startswith("44"):
            self.close()
            raise Refused(json.loads(text[2:])["data"]["code"])
        elif text.startswith("43"):
            number, _, rest = text[2:].partition("[")
            self.answers[int(number)] = json.loads("[" + rest)[0]
        elif text.startswith("42"):
            event, data, *_ = (*json.loads(text[2:]), None)
            self.heard.append((event, data))
            if event == "view":
                self.view = data
            elif event == "patch":
                self._patch(data)
            elif event == "plan":
                self.view["prompt"]["plan"] = {k: v for k, v in data.items() if k != "revision"}

    def _patch(self, patch):
        assert patch["revision"] == self.view["revision"] + 1
        things = self.view["things"] | patch["things"]
        parts = {name: part for name, part in patch.items() if name in self.view}
        self.view = self.view | parts | {"lines": self._lines(patch)}
        self.view["things"] = {id: thing for id, thing in things.items() if thing}
        if "ground" in patch:
            setting = self.view["setting"]
            self.view["setting"] = setting | {
                "ground": repainted(setting["ground"], patch["ground"])
            }

    def _lines(self, patch):
        lines, undone = self.view["lines"], dict(patch.get("undone", ()))
        if gone := set(patch.get("retracted", ())):
            lines = [line for line in lines if gone.isdisjoint(line.get("about", ()))]
        for line in lines if undone else ():
            if undone.get(line["revision"], line.pop("undone", False)):
                line["undone"] = True
        return lines + patch["lines"]

    def all_of(self, event):
        return [data for name, data in self.heard if name == event]

    def reach(self, revision):
        self.until(lambda: self.view["revision"] >= revision)

    def post(self, event, data=None):
        return self.post_text(json.dumps([event, data]))

    def post_text(self, text):
        number = next(self._numbers)
        self.socket.send(f"42{number}{text}")
        return number

    def answer_to(self, number):
        self.until(lambda: number in self.answers)
        return self.answers.pop(number)

    def ask(self, event, data=None):
        return self.answer_to(self.post(event, data))

    def message(self, type, **fields):
        command = {"type": type, **fields}
        return {"id": secrets.token_hex(8), "revision": self.view["revision"], "command": command}

    def attempt(self, type, **fields):
        return self.ask("command", self.message(type, **fields))

    def do(self, type, **fields):
        reply = self.attempt(type, **fields)
        assert reply["ok"], reply
        return reply

    def agrees_with_server(self):
        whole = self.ask("view")["view"]
        # Someone who joins is shown only the end of the log. A player is shown no undoing.
        kept, shown = self.view["lines"], whole["lines"]
        if whole["role"] != "gm":
            undoing = {one["revision"] for one in self.all_of("patch") if "undone" in one}
            kept = [one for one in kept if not (one.get("undone") or one["revision"] in undoing)]
        last = kept[len(kept) - len(shown) :]
        return self.view | {"lines": last, "earlier": whole["earlier"]} == whole

    def seat(self, name, piece=None):
        """As the GM: the link of a new player."""
        guest = Client(with_key(self.link, self.ask("invite")["player"].partition("#")[2]))
        reply = guest.do("sit", name=name, piece=piece)
        guest.close()
        self.reach(reply["revision"])
        return with_key(self.link, reply["key"])

    def next_play(self):
        """The message that moves the game on from its prompt, in the plainest way."""
        prompt = self.view["prompt"]
        match prompt["kind"]:
            case "action":
                cards = {card["action"]: card for card in prompt["hand"]["cards"]}
                wanted = ("keep_going", "accelerate", "uncontrolled")
                action = next(name for name in wanted if not cards[name]["why_not"])
                declared = {"vehicle": prompt["subject"], "action": action}
                return self.message("drive", declared=declared)
            case "walk":
                return self.message("end_turn")
            case "path":
                return self.message("answer", value={"steps": []})
            case "choice":
                return self.message("answer", value=prompt["options"][0][0])
            case "rest":
                return self.message("answer", value=prompt["places"][0]["pose"])
        return self.message("answer")

    def play(self):
        reply = self.ask("command", self.next_play())
        assert reply["ok"], reply
        return reply
