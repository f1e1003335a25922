"""What spans tables: who is where, the listings, and expiry."""
