"""The pin on what is released: `python -m tools.api` adds today's API to tests/samples/api.json."""
