"""Backup files: writing them, reading them, and merging them in."""
