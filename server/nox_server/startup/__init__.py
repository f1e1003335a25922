"""From the command line to a running server, with real sockets, a real disk and a real clock."""
