"""Zepherin's screens."""
