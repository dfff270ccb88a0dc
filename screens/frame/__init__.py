"""What every screen stands on: routing, saving, drafts and the layout."""
