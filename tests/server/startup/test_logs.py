import logging

from nox_server.startup.logs import ConsoleLog


def test_the_details_of_a_bug_are_private(tmp_path, capfd):
    log = ConsoleLog(details := tmp_path / "errors.log")
    log.handle(logging.makeLogRecord({"exc_info": (ValueError, ValueError("a secret"), None)}))
    log.finish()
    assert "a secret" in details.read_text()
    assert "a secret" not in capfd.readouterr().out
    assert details.stat().st_mode & 0o777 == 0o600
