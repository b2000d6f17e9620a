"""Usage: check_wheel.py COMMAND STATIC. Checks that an installed Wideturn serves all of STATIC."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen


def fetch(url: str, data: bytes | None = None) -> bytes:
    with urlopen(url, data) as reply:
        return bytes(reply.read())


def check(command: str, static: Path) -> None:
    options = ["--no-browser", "--port", "0", "--data-dir", "data"]
    with subprocess.Popen([command, *options], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            [url] = re.findall(r"http://\S+", server.stdout.readline())
            for path in ("/healthz", "/lab", "/tv", "/licence"):
                fetch(url + path)
            assert b"table/main.js" in fetch(f"{url}/tables", b"sample=market-corner")
            [prefix] = set(re.findall(r"/static/\w+/", fetch(url).decode()))
            files = [f for f in static.rglob("*") if f.suffix in (".js", ".css", ".svg", ".woff2")]
            for file in files:
                served = fetch(url + prefix + file.relative_to(static).as_posix())
                # Scripts and styles go without their comments.
                assert served.count(b"\n") == file.read_bytes().count(b"\n"), file
                assert file.suffix in (".js", ".css") or served == file.read_bytes(), file
            print(f"The wheel serves its pages and {len(files)} assets.")
        finally:
            server.terminate()


if __name__ == "__main__":
    check(sys.argv[1], Path(sys.argv[2]))
