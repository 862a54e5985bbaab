"""The day, the weather and what is in shade."""
