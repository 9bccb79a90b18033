"""The definitions, as a textbook gives them: arrays in, numbers out.

Each module imports with NumPy alone. The few functions that need SciPy import it when called.
"""
