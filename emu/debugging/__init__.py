"""Looking into a program as it runs: breakpoints, steps and variables."""
