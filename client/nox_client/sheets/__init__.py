"""What there is to see, as data: lists, forms, the table, and what to do next."""
