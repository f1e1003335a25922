"""The Nox client. Only `nox_client.bot` and the `nox-client` command are public."""
