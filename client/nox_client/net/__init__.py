"""Reaching a server and staying connected to it."""
