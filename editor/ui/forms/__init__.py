"""Controls made from the declared fields of a record."""
