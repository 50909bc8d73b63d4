"""Two forces: their lists, their points, and the shots between them."""
