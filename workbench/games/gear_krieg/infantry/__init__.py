"""Infantry: pricing squads, what they carry, how they arrive, and special troops."""
