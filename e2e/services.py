"""nginx, PostgreSQL and Redis from Debian's packages, on loopback, each for one test run."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from e2e.server import ROOT


def program(name):
    places = [os.environ["PATH"], "/usr/sbin", *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    found = shutil.which(name, path=os.pathsep.join(places))
    assert found, f"{name} is missing: .ci/run lists the packages to install"
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "That never came about."
        time.sleep(0.05)
    return result


class Service:
    def __init__(self, port, command, **options):
        self.port, self._command, self._options = port, [*map(str, command)], options

    def start(self):
        self._process = subprocess.Popen(self._command, **self._options)
        eventually(self.is_ready)
        return self

    def is_ready(self):
        assert self._process.poll() is None, f"{self._command[0]} has ended"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self, *_):
        self._process.send_signal(signal.SIGINT)
        self._process.wait(20)

    __enter__, __exit__ = start, stop


class Postgres(Service):
    def is_ready(self):
        ask = [program("pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(self.port)]
        return super().is_ready() and subprocess.run(ask).returncode == 0

    @contextmanager
    def frozen(self):
        """It and its children keep their connections, and answer nothing."""
        os.kill(pid := self._process.pid, signal.SIGSTOP)
        children = [*map(int, Path(f"/proc/{pid}/task/{pid}/children").read_text().split())]
        try:
            for child in children:
                os.kill(child, signal.SIGSTOP)
            yield
        finally:
            for one in (*children, pid):
                os.kill(one, signal.SIGCONT)

    def new_database(self):
        name, at = f"tables{time.monotonic_ns()}", ["-h", "127.0.0.1", "-p", str(self.port)]
        subprocess.run([program("createdb"), *at, "-U", "wideturn", name], check=True)
        return f"postgresql://wideturn@127.0.0.1:{self.port}/{name}"


@contextmanager
def postgres():
    with tempfile.TemporaryDirectory() as folder:
        # It refuses to run as root.
        options = {"cwd": folder, "user": "postgres" if os.geteuid() == 0 else None}
        if options["user"]:
            shutil.chown(folder, options["user"])
        setup = [program("initdb"), "-U", "wideturn", "-A", "trust", "-E", "UTF8", "-N", "data"]
        subprocess.run(setup, check=True, **options)
        port = free_port()
        command = [program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", ""]
        with Postgres(port, command, **options) as service:
            yield service


def redis(folder):
    port = free_port()
    command = [program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
    return Service(port, command, cwd=folder)


def nginx(folder, port, servers, websockets=True, plain_port=None):
    """With the documented configuration, whose names and ports are filled in."""
    subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"]
    files = ["-keyout", folder / "key.pem", "-out", folder / "certificate.pem"]
    certify = [program("openssl"), "req", "-x509", "-nodes", "-newkey", "rsa:2048"]
    subprocess.run([*certify, *subject, *files], check=True, capture_output=True)
    site = (ROOT / "docs/examples/nginx.conf").read_text()
    for documented, here in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen 80": f"listen 127.0.0.1:{plain_port or free_port()}",
        "games.example.org": "localhost",
        "/etc/ssl/wideturn": str(folder),
        "server 127.0.0.1:8001;": "",
        "server 127.0.0.1:8000;": "".join(f"server 127.0.0.1:{one.port};" for one in servers),
        "Upgrade $http_upgrade": "Upgrade $http_upgrade" if websockets else 'Upgrade ""',
    }.items():
        assert documented in site
        site = site.replace(documented, here)
    spools = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(
        f"""daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            access_log access.log;
            add_header X-Process $upstream_addr;
            {"".join(f"{name}_temp_path {name};" for name in spools)}
            {site}
        }}"""
    )
    return Service(port, [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "error.log"])
