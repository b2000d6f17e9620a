"""A Wideturn process on loopback."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import msgspec
import requests

ROOT = Path(__file__).parents[1]
# Or each of the many servers would compile the whole program anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def wideturn(*arguments, **environment):
    """Runs a command that ends by itself."""
    command = [sys.executable, "-m", "wideturn", *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=60, env=os.environ | environment
    )


class Server:
    def __init__(self, folder, *options, loaded=True):
        self.folder = Path(folder)
        self.data_dir = self.folder / "data"
        self.options = options
        self.module = "e2e.loaded_server" if loaded else "wideturn"
        self.port = 0
        self.environment = {}
        self.folder.mkdir(parents=True, exist_ok=True)
        self.load_dice()

    def start(self):
        command = [sys.executable, "-m", self.module, "--no-browser", "--port", str(self.port)]
        with (self.folder / "stderr").open("a") as stderr:
            self.process = subprocess.Popen(
                [*command, "--data-dir", self.data_dir, *self.options],
                cwd=ROOT,
                env={
                    **os.environ,
                    **self.environment,
                    "WIDETURN_TEST_DICE": str(self.folder / "dice"),
                },
                stdout=subprocess.PIPE,
                stderr=stderr,
                text=True,
            )
        greeting = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert greeting, self.errors
        self.url, self.port = greeting[0], int(greeting[1])
        return self

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        try:
            self.process.wait(timeout=20)
        finally:
            self.process.kill()
        with self.process.stdout as rest:
            self.output = rest.read()

    def restart(self):
        self.stop(signal.SIGKILL)
        self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.stop()

    @property
    def errors(self):
        return (self.folder / "stderr").read_text()

    def megabytes(self, kind="VmRSS"):
        """Of memory, now or with "VmHWM" at its most. Only Linux tells."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(rf"{kind}:\s+(\d+)", status)[1]) / 1024

    def load_dice(self, *totals):
        (self.folder / "dice").write_text(json.dumps(totals))

    @property
    def own_link(self):
        """That of whoever started it."""
        return re.search(r"http\S+", wideturn("tables", "--data-dir", self.data_dir).stdout)[0]

    def new_table(self, sample="market-corner"):
        """The GM's link."""
        reply = requests.post(f"{self.url}/tables", {"sample": sample}, allow_redirects=False)
        reply.raise_for_status()
        return self.url + reply.headers["Location"]

    def table_of(self, scene):
        """The GM's link to a new table with that scene, which has started if it has any piece."""
        scene = msgspec.json.decode(msgspec.json.encode(scene))
        pieces = [*scene.get("vehicles", ()), *scene.get("creatures", ())]
        if pieces and not any(one.get("initiative") for one in pieces):
            for one in pieces:
                if one["id"] in (pieces[0]["id"], pieces[0].get("driver")):
                    one["initiative"] = 1
        reply = requests.post(f"{self.url}/api/files", msgspec.json.encode(scene))
        assert reply.ok, reply.text
        return self.url + reply.json()["link"]
