"""From tables to a `Mode`: inheritance, prefabs, grids and components."""
