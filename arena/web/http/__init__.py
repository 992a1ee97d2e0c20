"""Serving HTTP: sockets, TLS, and the limits that every request passes."""
