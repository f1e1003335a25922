"""Doors, through which a guest with nothing installed gets the client.

A door is a process of its own. So its encryption delays no table, and when the server is killed it
is still there to put each guest's terminal back as it was.
"""
