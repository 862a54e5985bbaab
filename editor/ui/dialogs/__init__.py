"""Dialogs, one to a module. Each is imported when first asked for."""
