"""Language models as players. They are asked from the command's own process, which has the key."""
