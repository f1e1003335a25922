"""Small windows over a screen, opened by the person and closed with Esc."""
