"""Fits with names, notes, summaries and plots."""
