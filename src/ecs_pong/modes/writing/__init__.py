"""From a `Mode` or its declarations back to tables, a new file or a JSON Schema."""
