"""The table: where everything lies, and the move that is being aimed."""
