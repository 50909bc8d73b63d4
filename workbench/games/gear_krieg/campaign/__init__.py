"""Campaigns: building a Command, the steps between battles, and the victor."""
