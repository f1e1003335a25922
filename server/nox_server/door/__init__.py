"""The SSH door, through which a guest with nothing installed gets the client."""
