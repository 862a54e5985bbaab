"""Every command, declared once, in one module for each menu."""
