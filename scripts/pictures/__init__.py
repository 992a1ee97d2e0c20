"""The competitions and the camera of screenshots.py."""
