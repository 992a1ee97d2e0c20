"""The commands: one module each, with a `command` function or a typer `app`."""
