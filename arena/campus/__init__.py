"""Course systems: their rosters, exports and gradebooks. Adapters over `competition`."""
