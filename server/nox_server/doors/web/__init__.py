"""The web door: the real client, drawn by xterm.js in a phone's or a laptop's browser."""
