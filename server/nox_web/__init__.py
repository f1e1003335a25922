"""The web door: one process beside the server, with a client and a page for each browser.

It joins the two programs, which do not know each other. The server starts it and vouches for its
guests, and `nox_client.web` makes their pages.
"""
