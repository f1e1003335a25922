"""The Nox client. Everything in this package is private; use the `nox-client` command."""
