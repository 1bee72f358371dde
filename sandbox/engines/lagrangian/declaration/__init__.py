"""What a scene declares: its variables, bodies, forces, constraints and events."""
