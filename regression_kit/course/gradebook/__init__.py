"""A gradebook, and a page on the class's mistakes, from the notebooks that were handed in."""
