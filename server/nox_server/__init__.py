"""The Nox server. Everything in this package is private; use the `nox-server` command."""
