"""Adapters: each kind of bot behind one blocking interface."""
