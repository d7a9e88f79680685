"""What every kind of rule shares: when it fires, and how things come, go and change."""
