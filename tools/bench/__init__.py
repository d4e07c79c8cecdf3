"""Measures the release build."""
