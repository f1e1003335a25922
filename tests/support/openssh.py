"""Real SSH clients, and a real sshd on loopback."""

import getpass
import os
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

SSHD = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")
needs_ssh = pytest.mark.skipif(not shutil.which("ssh"), reason="OpenSSH's client is not installed")
needs_sshd = pytest.mark.skipif(not SSHD, reason="OpenSSH's server is not installed")
needs_plink = pytest.mark.skipif(not shutil.which("plink"), reason="PuTTY is not installed")
needs_dbclient = pytest.mark.skipif(
    not shutil.which("dbclient"), reason="Dropbear is not installed"
)


def make_key(path):
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
    return path


def ssh(port, user, *flags, key=None):
    options = {
        "StrictHostKeyChecking": "no",
        "UserKnownHostsFile": os.devnull,
        "LogLevel": "ERROR",
        "IdentityAgent": "none",
        "IdentitiesOnly": "yes",
        "PubkeyAuthentication": "yes" if key else "no",
    }
    identity = ["-i", key] if key else []
    settings = [f"-o{name}={value}" for name, value in options.items()]
    return [
        "ssh",
        "-F",
        os.devnull,
        *settings,
        *identity,
        "-p",
        port,
        "-l",
        user,
        *flags,
        "127.0.0.1",
    ]


class Sshd:
    def __init__(self, folder, *lines):
        self.key = make_key(folder / "user_key")
        if os.geteuid() == 0:
            Path("/run/sshd").mkdir(exist_ok=True)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        config = folder / "sshd_config"
        settings = [
            f"ListenAddress 127.0.0.1:{self.port}",
            f"HostKey {make_key(folder / 'host_key')}",
            f"AuthorizedKeysFile {self.key}.pub",
            "StrictModes no",
            "PidFile none",
            "PasswordAuthentication no",
        ]
        config.write_text("\n".join([*settings, *lines, ""]))
        command = [SSHD, "-D", "-e", "-f", config]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        said = self.process.stderr.readline()
        assert "listening" in said, said

    def command(self, *remote):
        return [*ssh(self.port, getpass.getuser(), "-t", key=self.key), *remote]

    def close(self):
        self.process.terminate()
        self.process.wait()
        self.process.stderr.close()
