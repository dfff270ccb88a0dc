"""All that a person sees: the app, and the command line and web host that start it."""
