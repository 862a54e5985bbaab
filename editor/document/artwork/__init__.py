"""The built-in art and the user's own."""
