"""Marks, panels and models that the explorers in kinds/ are built from."""
