"""Tournaments. They sit above the tables, and use nothing but their ordinary actions."""
