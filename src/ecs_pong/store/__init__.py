"""What outlasts a run: settings, scores and recordings. Each has a format version."""
