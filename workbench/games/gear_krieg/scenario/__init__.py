"""Scenarios: the generator, and the six that the book prints."""
