"""Every use of Textual's private parts, each with its reason, and the terminal's own quirks."""
