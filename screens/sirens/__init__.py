"""The screens for Sirens."""
