"""Checks the iOS project as far as is possible without Xcode."""
