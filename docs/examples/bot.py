"""Takes a vehicle and keeps it going: `python bot.py PLAYER_LINK VEHICLE_ID MOVES`.

It needs `pip install "python-socketio[client]"`.
"""

import secrets
import sys
from urllib.parse import urlsplit

import socketio

link, vehicle, moves = urlsplit(sys.argv[1]), sys.argv[2], int(sys.argv[3])


def join(key):
    table = socketio.SimpleClient()
    auth = {"table": link.path.split("/")[-1], "key": key}
    table.connect(f"{link.scheme}://{link.netloc}", auth=auth, transports=["websocket"])
    return table


def send(table, view, **command):
    message = {"id": secrets.token_hex(16), "revision": view["revision"], "command": command}
    reply = table.call("command", message)
    if not reply["ok"] and reply["code"] != "stale":
        sys.exit(reply["message"])
    return reply


with join(link.fragment) as table:
    key = send(table, table.call("view")["view"], type="sit", name="Bot", piece=vehicle)["key"]

with join(key) as table:
    while True:
        view = table.call("view")["view"]
        prompt = view["prompt"]
        if not prompt or view["seat"] not in prompt["seats"]:
            if not moves:
                break
            table.receive()  # Until something happens.
        elif prompt["kind"] == "action":
            if not moves:
                break
            action = "keep_going" if view["things"][vehicle]["speed"] else "accelerate"
            declared = {"vehicle": vehicle, "action": action}
            moves -= send(table, view, type="drive", declared=declared)["ok"]
        elif prompt["kind"] == "path":
            send(table, view, type="answer", value={"steps": []})  # Straight on.
        elif prompt["kind"] == "choice":
            send(table, view, type="answer", value=prompt["options"][0][0])
        else:
            send(table, view, type="end_turn")
