"""Sockets: where the server listens and how bytes reach a session."""
