"""What goes on a reference sheet, and in which order."""
