"""Serving the app from a computer."""
