"""Disjoint sets. SciPy has them too, but importing it would hold up the workshop by half a second."""


class Partition:
    """Names in sets that only ever merge: union-find, with path halving."""

    def __init__(self) -> None:
        self._parents: dict[str, str] = {}

    def root(self, name: str) -> str:
        """The name that stands for a whole set. A name that has not been merged is a set of its own."""
        parents = self._parents
        while (parent := parents.get(name, name)) != name:
            parents[name] = name = parents.get(parent, parent)
        return name

    def merge(self, first: str, second: str) -> bool:
        """Whether they were in two sets until now."""
        first, second = self.root(first), self.root(second)
        self._parents[second] = first
        return first != second
