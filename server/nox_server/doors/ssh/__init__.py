"""The SSH door. Only its own process imports asyncssh."""
