"""Finding mistakes in a stored program without running it."""
