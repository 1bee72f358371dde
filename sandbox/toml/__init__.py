"""TOML as people really write and save it: the text under set-ups and machines."""
