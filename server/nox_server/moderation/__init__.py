"""What the operator's commands do, whichever way they arrive."""
