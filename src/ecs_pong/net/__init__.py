"""Online play. Only `transport`, `discovery` and `connect` touch the network or a clock."""
