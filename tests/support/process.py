"""A real `nox-server` process."""

import re
import subprocess
import threading

from nox_protocol.wire.address import Address
from tests.support.peer import PATIENCE


class ServerProcess:
    def __init__(self, program, data, *flags, port=0, host="127.0.0.1", prefix=(), **options):
        listen = ["--host", host] if host else []
        command = [*prefix, program, *listen, "--port", port, "--data", data, "--pace", 0, *flags]
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            **options,
        )
        self.log = ""
        self._ended = False
        self._changed = threading.Condition()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        self.address = Address.parse(self.wait_for(r"listening on (\S+)")[1])

    def wait_for(self, pattern):
        with self._changed:
            self._changed.wait_for(lambda: self._ended or re.search(pattern, self.log), PATIENCE)
        match = re.search(pattern, self.log)
        assert match, self.log
        return match

    def kill(self):
        self.process.kill()
        return self.wait()

    def wait(self):
        return self.process.wait(PATIENCE)

    def _read(self):
        with self.process.stdout as output:
            for line in output:
                with self._changed:
                    self.log += line
                    self._changed.notify_all()
        with self._changed:
            self._ended = True
            self._changed.notify_all()
