"""The rules of Nox as immutable values and pure functions."""
