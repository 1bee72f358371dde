"""The tools. Each turns a click or a drag into a proposed machine, and changes nothing itself."""
