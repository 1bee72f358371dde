"""The engine of machines: rigid bodies, joints and contact. docs/physics/machines.md has the method."""
