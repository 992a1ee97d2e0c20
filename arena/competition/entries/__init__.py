"""What teams have entered: uploads, their versions and the deadline."""
