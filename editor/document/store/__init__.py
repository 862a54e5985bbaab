"""Where a world's state is kept, and the history that changes it."""
