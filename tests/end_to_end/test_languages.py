"""The installed wheel speaks every language, to terminals and through the SSH door."""

from nox_client.language import Keyword, _
from nox_client.locales import NAMES, load
from tests.support.door import open_door
from tests.support.openssh import ssh


def said(code, message="How to play Nox"):
    return load(code).plain(_(message))


def test_the_flag_is_kept_and_outweighs_the_locale(machine):
    def rules(*flags):
        command = "nox-client", "--plain", "--tutorial", *flags
        return machine.run(*command, input="rules\n", LANG="fr_FR.UTF-8")

    assert said("fr") in rules().stdout
    assert said("zh_TW") in rules("--language", "zh-TW").stdout
    unknown = rules("--language", "tlh")
    assert said("en") in unknown.stdout
    assert "Nox has en, de," in unknown.stderr
    assert said("zh_TW") in rules().stdout


def test_a_terminal_that_cannot_show_a_script_gets_english(machine):
    command = "nox-client", "--plain", "--tutorial", "--language", "ru"
    done = machine.run(*command, input="rules\n", LANG="de_DE.ISO-8859-1")
    assert said("en") in done.stdout
    assert "??" not in done.stdout
    assert "lacks its letters" in done.stderr


def test_latin_1_shows_german_and_takes_its_letters(machine):
    server = machine.server()
    terminal = machine.client(server.address, "Ann", LANG="de_DE.ISO-8859-1")
    terminal.wait_until(
        lambda: said("de", "Play against bots").encode("latin-1") in terminal.output
    )
    bob = machine.client(server.address, "Bob", "--plain")
    bob.hear("Welcome")
    terminal.type("cgrüße\r".encode("latin-1"))
    bob.hear("grüße")
    terminal.wait_until(lambda: "grüße".encode("latin-1") in terminal.output)


def test_each_guest_of_one_ssh_door_reads_and_types_their_own_language(machine):
    _server, port = open_door(machine)
    for code in NAMES:
        rules, leave = (load(code).plain(Keyword("command", each)) for each in ("rules", "quit"))
        command = ssh(port, f"Ann-{code}", "-T", f"-oSetEnv=LANGUAGE={code}")
        done = machine.run(*command, input=f"{rules.upper()}\nrules\n{leave}\nrules\n")
        assert done.stdout.count(f"\n{said(code)}") == 2, code
