"""From a `hello` to a `welcome`: the password, tokens, seat codes and a door's tickets."""
