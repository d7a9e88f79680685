"""The engine: what any game on esper would need. It knows nothing of Pong."""
