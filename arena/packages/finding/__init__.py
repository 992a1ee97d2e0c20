"""From a file, a folder or a zip to the bots in it, and to the reasons why the rest are none."""
