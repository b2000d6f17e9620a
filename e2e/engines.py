"""Firefox and WebKit from Debian's packages. Playwright drives only its own builds of them."""

import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress

import requests

from e2e.services import eventually, free_port, program

PATIENCE = 120

# The middle of the first match, once nothing is busy and it is what a click there would hit.
_READY = """const [path] = arguments;
    const found = document.evaluate(path, document, null, 9).singleNodeValue;
    if (!found || document.querySelector("[aria-busy=true], .shield")) return null;
    found.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = found.getBoundingClientRect();
    const at = [x + width / 2, y + height / 2].map(Math.round);
    return found.contains(document.elementFromPoint(...at)) ? at : null;"""


class Engine:
    """Both take WebDriver's commands: `send` has each one's name in Marionette, and its path."""

    def __init__(self, send):
        self.send = send

    def open(self, url):
        self.send("Navigate", "url", {"url": url})

    def run(self, script, *arguments):
        return self.send("ExecuteScript", "execute/sync", {"script": script, "args": arguments})

    def wait_for(self, script, *arguments):
        return eventually(lambda: self.run(script, *arguments), PATIENCE)

    def shows(self, selector, text):
        """In its words or its label."""
        script = """return [...document.querySelectorAll(arguments[0])].some((one) =>
            (one.textContent + one.getAttribute("aria-label")).includes(arguments[1]))"""
        self.wait_for(script, selector, text)

    def press(self, name):
        x, y = self.wait_for(
            _READY, f'//button[normalize-space()="{name}" or @aria-label="{name}"]'
        )
        moves = [{"type": "pointerMove", "x": x, "y": y, "origin": "viewport"}]
        moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}}
        self.send("PerformActions", "actions", {"actions": [{**mouse, "actions": moves}]})


@contextmanager
def _running(command, folder, **environment):
    """With a home of its own, and in a group of its own, so that its children end with it."""
    environment = {**os.environ, "HOME": str(folder), **environment}
    process = subprocess.Popen(command, env=environment, start_new_session=True)
    try:
        yield
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait(PATIENCE)


def _connect(port):
    def attempt():
        with suppress(ConnectionRefusedError):
            return socket.create_connection(("127.0.0.1", port), PATIENCE)

    return eventually(attempt, PATIENCE)


@contextmanager
def firefox(folder):
    port = free_port()
    # With no names to look up, it cannot call home.
    settings = f'user_pref("marionette.port", {port}); user_pref("network.dns.disabled", true);'
    (folder / "user.js").write_text(settings)
    command = [program("firefox-esr"), "--headless", "--marionette", "--profile", folder]
    with _running(command, folder), _connect(port) as link, link.makefile("rb") as stream:

        def receive():
            size = b""
            while (digit := stream.read(1)).isdigit():
                size += digit
            return json.loads(stream.read(int(size)))

        def send(name, _path, parameters):
            message = json.dumps([0, 1, f"WebDriver:{name}", parameters])
            link.sendall(f"{len(message)}:{message}".encode())
            *_, error, result = receive()
            assert not error, error
            return (result or {}).get("value")

        receive()
        send("NewSession", "", {})
        yield Engine(send)


@contextmanager
def webkit(folder):
    port = free_port()
    screen = [program("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1440x900x24"]
    with _running([*screen, program("WebKitWebDriver"), f"--port={port}"], folder, TMPDIR=folder):
        _connect(port).close()

        def post(path, parameters):
            url = f"http://127.0.0.1:{port}/{path}"
            reply = requests.post(url, json=parameters, timeout=PATIENCE)
            assert reply.ok, reply.text
            return reply.json()["value"]

        session = post("session", {"capabilities": {}})["sessionId"]
        yield Engine(lambda _name, path, parameters: post(f"session/{session}/{path}", parameters))
