"""What all combat charts share: layouts, the chart of a user's rule, and the shot from a map."""
