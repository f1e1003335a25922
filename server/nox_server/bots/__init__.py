"""Computer players. Each is a function from what its seat can see to a move."""
