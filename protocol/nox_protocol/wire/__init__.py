"""Bytes in, messages out, and the reverse. Nothing here touches a socket."""
