"""What lies between a page's status line and its prompt, for each kind of place."""
