"""What several of the explorers in kinds/ are built from."""
