import pytest

from wideturn.web.address import Address, public_origin
from wideturn.web.limits import sender


@pytest.mark.parametrize(
    ("host", "ours"),
    [
        ("localhost:8000", True),
        ("[::1]:8000", True),
        ("Games.example", True),
        ("games.example.evil.example", False),
        ("127.0.0.1.evil.example", False),
        ("[", False),
        ("", False),
    ],
)
def test_only_our_own_names_are_answered(host, ours):
    assert Address(public_url="https://games.example").accepts_host(host) is ours


def test_a_public_url_becomes_the_origin_that_browsers_send():
    assert public_origin(" HTTPS://Games.example:443/") == "https://games.example"
    assert public_origin("https://games.example:8443") == "https://games.example:8443"


def test_a_household_is_one_sender():
    def of(address):
        return sender({"REMOTE_ADDR": address})

    assert of("2001:db8::1") == of("2001:db8::ffff:2") != of("2001:db8:0:1::1")
    assert of("::ffff:127.0.0.2") == of("127.0.0.2") != of("::ffff:127.0.0.3")
