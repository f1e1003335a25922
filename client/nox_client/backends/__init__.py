"""What a `Client` talks to: a server, a private server, the tutor or a game file."""
