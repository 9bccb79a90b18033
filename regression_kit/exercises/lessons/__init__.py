"""One file for each lesson. Its name is the first part of its exercises' ids."""
