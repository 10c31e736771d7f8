"""The .ten format: reading it into an outline, and printing any program in it."""
