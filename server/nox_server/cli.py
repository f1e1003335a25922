"""The `nox-server` command."""

import asyncio
import gc
import logging
import sys
from contextlib import suppress

from nox_server.settings import Settings, StartError
from nox_server.startup import options
from nox_server.startup.logs import ConsoleLog
from nox_server.startup.serve import serve_until_stopped
from nox_server.storage.folder import ERRORS_FILE
from nox_stdio import prepare_output

log = logging.getLogger(__name__)


def main() -> int:
    prepare_output(errors="backslashreplace")
    settings, command = options.parse(sys.argv[1:])
    try:
        if command is None:
            return _serve(settings)
        print(command())
    except StartError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def _serve(settings: Settings) -> int:
    console = ConsoleLog(settings.data / ERRORS_FILE)
    logging.getLogger().addHandler(console)
    logging.getLogger("nox_server").setLevel(logging.INFO)
    # Moves leave no reference cycles, and looking for some so often takes a twentieth of the time.
    gc.freeze()
    gc.set_threshold(10_000)
    try:
        with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=_new_event_loop) as runner:
            runner.run(serve_until_stopped(settings, console.may_write.set))
    except StartError:
        raise
    except Exception as error:
        log.exception("The server has stopped (%s). Its games are saved.", error)
        return 1
    finally:
        console.finish()
    return 0


def _new_event_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()
