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
