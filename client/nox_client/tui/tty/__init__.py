"""The real terminal: what comes from it, and what must be put back afterwards."""
