import pytest
from playwright.sync_api import expect

from e2e.person import Person, launch_options
from e2e.server import Server
from e2e.spares import Spares

expect.set_options(timeout=30_000)

# What a browser reports by itself when a test takes its server or its network away.
_OUTAGES = ("net::ERR_", "WebSocket connection to", "status of 400")

# Without a GPU, pixels are nearly half of a test's cost. Everything is still laid out and hit.
# axe.py takes the second sheet away.
_UNPAINTED = """{
    document.adoptedStyleSheets = [".board", "html, dialog, ::backdrop"].map((unseen) => {
        const sheet = new CSSStyleSheet({ media: "screen" });
        sheet.replaceSync(`${unseen} { opacity: 0 }`);
        return sheet;
    });
}"""
# A test's page is gone before optimising its scripts would pay. The benchmarks do without these.
_THRIFTY = [
    "--js-flags=--no-opt,--no-maglev,--single-threaded",
    "--enable-features=NetworkServiceInProcess2",
    "--in-process-gpu",
]


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    options = launch_options()
    return {**browser_type_launch_args, **options, "args": options["args"] + _THRIFTY}


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def server(shared_server):
    shared_server.load_dice()
    known = shared_server.errors
    yield shared_server
    assert shared_server.errors == known


@pytest.fixture
def hasty_server(tmp_path, monkeypatch):
    """A test's own, whose tactics do not wait for people to follow."""
    monkeypatch.setenv("WIDETURN_TEST_HASTE", "1")
    with Server(tmp_path) as server:
        yield server
    assert server.errors == ""


@pytest.fixture(scope="session")
def spares(browser, shared_server):
    return Spares(browser, shared_server.url)


@pytest.fixture
def person(browser, request, pytestconfig):
    """Makes people, each with a browser of their own. None may meet a console error.

    One with no options may have the scripts cached already, unless she is a `newcomer`.
    """
    people = []
    # The cache is of no use at a test's own server.
    spares = request.getfixturevalue("spares") if "server" in request.fixturenames else None

    def unpaint(one):
        if not pytestconfig.getoption("headed"):
            one.context.add_init_script(_UNPAINTED)

    def make(device="laptop", painted=False, newcomer=False, **options):
        if painted or newcomer or options or not spares:
            people.append(Person(browser, device, **options))
            if not painted:
                unpaint(people[-1])
        else:
            people.append(spares.take(device, unpaint))
        return people[-1]

    yield make
    errors = [error for one in people for error in one.errors]
    for one in people:
        spares.put_away(one) if spares else one.context.close()
    assert [error for error in errors if not any(known in error for known in _OUTAGES)] == []


@pytest.fixture
def gm(server, person):
    """At the Market corner."""
    return person().open(server.new_table())
