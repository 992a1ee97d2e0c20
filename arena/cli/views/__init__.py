"""What the commands show, and ask of a person at the keyboard."""
