"""The other end of a hosted server: what `arena connect` and `arena admin` are made of."""
