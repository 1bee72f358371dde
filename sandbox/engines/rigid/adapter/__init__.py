"""What makes a machine a scene: the rigid simulator behind the `Engine` protocol."""
