import pytest

from nox_protocol.wire.address import Address


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        ("attic", "attic", 7150),
        (" Attic.LOCAL:81\r\n", "attic.local", 81),
        ("192.168.1.20", "192.168.1.20", 7150),
        ("192.168.1.20:65535", "192.168.1.20", 65535),
        ("::1", "::1", 7150),
        ("[::1]", "::1", 7150),
        ("[fd00::20]:9", "fd00::20", 9),
        ("fe80::1%eth0", "fe80::1%eth0", 7150),
        ("[fe80::1%br-lan.7]:81", "fe80::1%br-lan.7", 81),
        ("nox://attic/", "attic", 7150),
        ("<http://[fd00::20]:9/>", "fd00::20", 9),
        ("nox-client '[fd00::20]:9'", "fd00::20", 9),
        ("(fd00::20).", "fd00::20", 7150),
        ("192.168.001.020", "192.168.1.20", 7150),
        ("attic:٨١", "attic", 81),
        ("ATTİC", "attic", 7150),
        ("ssh", "ssh", 7150),
        ("nox-client", "nox-client", 7150),
    ],
)
def test_addresses(typed, host, port):
    address = Address.parse(typed)
    assert address == (host, port)
    assert Address.parse(str(address)) == Address.parse(address.shortest) == address


@pytest.mark.parametrize(
    "typed",
    [
        *("", "a b", "attic:", "attic:0", "attic:65536", "attic:x", "[::1", "[attic]", "a\x1b"),
        *("fe80::1%eth0]", "fe80::1%eth0]:81", "fe80::1%eth0:81", "fe80::1%a\x1b"),
    ],
)
def test_a_bad_address_gets_examples(typed):
    with pytest.raises(ValueError, match="Write it as"):
        Address.parse(typed)


@pytest.mark.parametrize("typed", ["ssh -p 7122 NAME@attic", "`ssh ann@attic`", "ssh://attic:7122"])
def test_the_doors_command_is_not_taken_for_the_games_address(typed):
    with pytest.raises(ValueError, match="use it with ssh"):
        Address.parse(typed)
