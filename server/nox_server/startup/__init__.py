"""The server's start-up: its flags, the operator's commands, its assembly, banner and log."""
