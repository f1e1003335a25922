"""The page: a face that renders HTML, for a browser that holds no rule and no sentence."""
