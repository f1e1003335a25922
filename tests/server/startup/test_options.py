import pytest

from nox_server.startup import options


def test_flags_come_from_the_environment_unless_given(monkeypatch):
    for name, value in {"PORT": " 81\r", "PACE": "3", "TLS": "Yes", "PASSWORD": "no"}.items():
        monkeypatch.setenv(f"NOX_{name}", value)
    settings, _ = options.parse(["--pace", "0"])
    assert (settings.port, settings.pace, settings.tls, settings.password) == (81, 0, True, "no")


@pytest.mark.parametrize("variable", ["NOX_PORT", "NOX_TLS"])
def test_a_bad_variable_is_named(monkeypatch, capsys, variable):
    monkeypatch.setenv(variable, "maybe")
    with pytest.raises(SystemExit, match="2"):
        options.parse([])
    assert f"{variable}: 'maybe'" in capsys.readouterr().err


def test_a_user_with_no_home_needs_only_a_data_folder(monkeypatch, capsys, tmp_path):
    monkeypatch.delenv("HOME", raising=False)
    monkeypatch.delenv("XDG_DATA_HOME")
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    assert options.parse(["--data", str(tmp_path)])[0].data == tmp_path
    with pytest.raises(SystemExit):
        options.parse([])
    assert "no home folder" in capsys.readouterr().err


def test_the_commands_of_the_first_release_still_come_from_the_environment(monkeypatch):
    monkeypatch.setenv("NOX_RELEASE", " Ann ")
    order = options.parse([])[1].order
    assert (order.verb, options.parse(["--who"])[1].order.verb) == ("release", "who")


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
