"""Drawing on a grid of cells, with no widgets involved."""
