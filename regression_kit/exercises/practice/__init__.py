"""Fresh problems for the calculations that are done by hand."""
