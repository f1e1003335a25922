"""The value network behind hard, expert, hints and reviews. Only this package uses numpy."""
