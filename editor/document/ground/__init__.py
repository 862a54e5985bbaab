"""Paint, paths and hills."""
