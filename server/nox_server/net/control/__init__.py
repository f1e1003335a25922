"""How an operator's command reaches the running server: over loopback, on any platform."""
