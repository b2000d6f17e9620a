import json

import pytest

from tests.rules.drawing import tame
from wideturn.storage.store import Store
from wideturn.table.commands.messages import Message
from wideturn.table.lobby import Lobby
from wideturn.web.address import Address
from wideturn.web.app import create_app


class Site:
    """A server's HTTP side."""

    def __init__(self, folder):
        self.store = Store(f"sqlite:///{folder}/tables.db")
        self.lobby = Lobby(self.store, tame)
        self.client = create_app(self.lobby, Address(None, None)).test_client()

    def post(self, file, path="/api/files", **options):
        data = file if isinstance(file, bytes) else json.dumps(file)
        return self.client.post(path, data=data, **options)

    def open(self, file):
        reply = self.post(file)
        assert reply.status_code == 201, reply.json
        return self.gm(reply.json["link"].removeprefix("/table/").partition("#")[0])

    def gm(self, id):
        table = self.lobby.table(id)
        table.catch_up()
        return Gm(self, table)

    def refusal(self, file):
        count, reply = self.store.count(), self.post(file)
        assert (reply.status_code, self.store.count()) == (400, count), reply.json
        return reply.json["message"]


class Gm:
    def __init__(self, site, table):
        self.site, self.table = site, table
        self.path = f"/api/tables/{table.id}"

    @property
    def board(self):
        return self.table.state.board

    def headers(self, key="gm_key"):
        return {"Authorization": f"Bearer {getattr(self.table.state.roster, key)}"}

    def drop(self, file, key="gm_key"):
        return self.site.post(file, f"{self.path}/files", headers=self.headers(key))

    def request(self, method, what, key="gm_key"):
        return self.site.client.open(
            f"{self.path}/{what}", method=method, headers=self.headers(key)
        )

    def export(self, what, key="gm_key"):
        return self.request("GET", f"export/{what}", key)

    def do(self, command):
        state = self.table.state
        message = Message(f"command-{state.revision}", state.revision, command)
        return self.table.submit(state.roster.gm_key, message)


def _site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("site"))
    yield site
    site.store.close()


site = pytest.fixture(_site, scope="session", name="site")
elsewhere = pytest.fixture(_site, scope="session", name="elsewhere")
