"""Small shared modules that have no game in them: errors, text, units and files."""
