"""Neptune’s screens."""
