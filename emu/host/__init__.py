"""The host's files, as more than one layer needs them: the user's data folder, and safe writes."""
