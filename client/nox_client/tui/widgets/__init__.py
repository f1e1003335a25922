"""Parts of screens. They show what they are given and post what was done to them."""
