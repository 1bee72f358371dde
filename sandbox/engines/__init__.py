"""The engines: each takes a kind of scene through time, behind the protocol in `core.engine`."""
