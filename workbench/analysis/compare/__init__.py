"""What a house rule moves."""
