"""Editing a map panel's battlefield, by mouse and from Python."""
