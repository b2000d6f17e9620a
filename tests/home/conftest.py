import pytest

from tests.files.conftest import Site


class Place:
    """A GM's home, as her browser uses it."""

    def __init__(self, site, key=None):
        self.site, self.key = site, key or site.client.post("/api/home").json["key"]

    def request(self, method, path="", body=None):
        headers = {"Authorization": f"Bearer {self.key}"}
        return self.site.client.open(f"/api/home{path}", method=method, headers=headers, json=body)

    def start(self, sample="market-corner"):
        link = self.site.client.post("/tables", data={"sample": sample}).location
        id, key = link.removeprefix("/table/").split("#")
        assert self.take_in({id: key}) == [id]
        return self.site.gm(id)

    def take_in(self, keys):
        return self.request("POST", "/tables", {"keys": keys}).json["listed"]

    def tables(self, query=""):
        return self.request("GET", f"/tables?{query}").json["tables"]

    def names(self, query=""):
        return [table.get("name") or table["fault"] for table in self.tables(query)]

    def keep(self, figures, **more):
        return self.request("POST", "/shelf", {"figures": figures, **more}).json

    @property
    def shelf(self):
        return self.request("GET", "/shelf").json["shelf"]


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    yield site
    site.store.close()


@pytest.fixture
def home(site):
    return Place(site)
