"""What a game declares for each role. These modules load no geometry, so that rules may import them."""
