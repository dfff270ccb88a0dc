"""The screens of Mythical."""
