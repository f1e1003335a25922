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
