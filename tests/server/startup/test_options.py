import pytest
from msgspec.structs import asdict

from nox_server.settings import Settings
from nox_server.startup import options


def test_flags_come_from_the_environment_unless_given(monkeypatch):
    for name, value in {"PORT": " 81\r", "PACE": "3", "TLS": "Yes", "PASSWORD": "no"}.items():
        monkeypatch.setenv(f"NOX_{name}", value)
    settings, _ = options.parse(["--pace", "0"])
    assert (settings.port, settings.pace, settings.tls, settings.password) == (81, 0, True, "no")


@pytest.mark.parametrize("variable", ["NOX_PORT", "NOX_TLS", "NOX_SSH"])
def test_a_bad_variable_is_named(monkeypatch, capsys, variable):
    monkeypatch.setenv(variable, "maybe")
    with pytest.raises(SystemExit, match="2"):
        options.parse([])
    assert f"'{variable}'): 'maybe'" in capsys.readouterr().err


def test_a_user_with_no_home_needs_only_a_data_folder(monkeypatch, capsys, tmp_path):
    monkeypatch.delenv("HOME", raising=False)
    monkeypatch.delenv("XDG_DATA_HOME")
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    assert options.parse(["--data", str(tmp_path)])[0].data == tmp_path
    with pytest.raises(SystemExit):
        options.parse([])
    assert "no home folder" in capsys.readouterr().err


def test_every_setting_has_a_flag_and_a_variable(monkeypatch, tmp_path):
    chosen = Settings(
        data=tmp_path, host="::1", port=1, pace=0.5, grace=2.0, password="-x", tls=True, ssh=2,
        ssh_sessions=3, web=0, web_sessions=4, public_url="http://a/", no_announce=True,
        connections=5,
    )  # fmt: skip
    values = {name: value for name, value in asdict(chosen).items() if name != "attached"}
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in values.items()]
    assert options.parse([flag.removesuffix("=True") for flag in flags]) == (chosen, None)
    for name, value in values.items():
        monkeypatch.setenv(f"NOX_{name.upper()}", str(value))
    assert options.parse([]) == (chosen, None)


def test_blank_variables_leave_the_defaults(monkeypatch, tmp_path):
    for name in Settings.__struct_fields__:
        monkeypatch.setenv(f"NOX_{name.upper()}", " \r")
    assert options.parse(["--data", str(tmp_path)])[0] == Settings(tmp_path)


@pytest.mark.parametrize(
    ("variable", "flags", "port"),
    [
        ("Yes", [], 7122),
        ("1", [], 7122),
        ("off", [], None),
        ("0", [], 0),
        ("2222", [], 2222),
        ("no", ["--ssh", "--tls"], 7122),
        ("yes", ["--ssh", "1"], 1),
    ],
)
def test_a_door_takes_a_port_or_yes_or_no(monkeypatch, variable, flags, port):
    monkeypatch.setenv("NOX_SSH", variable)
    assert options.parse(flags)[0].ssh == port


def test_no_command_comes_from_the_environment(monkeypatch):
    for name in ("WHO", "BAN", "UNBAN", "CLOSE", "RELEASE", "SEAT_CODE", "BACKUP", "ATTACHED"):
        monkeypatch.setenv(f"NOX_{name}", "yes")
    settings, command = options.parse([])
    assert (settings.attached, command) == (False, None)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--password", "--tls"], "'--password' requires an argument"),
        (["--password", ""], "--password"),
        (["--ban", " "], "--ban"),
        (["--who", "--seat-code", "Ann"], "one command at a time"),
        (["--prot", "1"], "--port"),
        (["attic"], "attic"),
    ],
)
def test_bad_usage_is_named(flags, cause, capsys):
    with pytest.raises(SystemExit, match="2"):
        options.parse(flags)
    assert cause in capsys.readouterr().err.splitlines()[-1]


def test_after_an_equals_sign_a_value_may_look_like_a_flag():
    assert options.parse(["--password=--tls"])[0].password == "--tls"


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" HTTPS://Nox.Example.org:443 ", "https://nox.example.org/"),
        ("http://[fd00::1]:8080/Games/nox", "http://[fd00::1]:8080/Games/nox/"),
        ("https://bücher.example/", "https://xn--bcher-kva.example/"),
    ],
)
def test_a_public_url_is_read_as_a_browser_would(typed, url):
    assert options.parse(["--web", "--password", "x", "--public-url", typed])[0].public_url == url


@pytest.mark.parametrize(
    "flags",
    [
        ["--web", "--public-url", "https://a.example"],
        ["--password", "x", "--public-url", "https://a.example"],
        *(
            ["--web", "--password", "x", "--public-url", url]
            for url in (
                "a.example",
                "ftp://a/",
                "http://a:x/",
                "http://a/?b",
                "http://u@a/",
                "http://a/{b}",
            )
        ),
    ],
)
def test_a_public_url_that_cannot_work_is_bad_usage(flags, capsys):
    with pytest.raises(SystemExit, match="2"):
        options.parse(flags)
    assert "--public-url" in capsys.readouterr().err.splitlines()[-1]
