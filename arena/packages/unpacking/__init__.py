"""Making folders that can be run out of zips, notebooks and the exports of course systems."""
