"""The tray: the tools that the rules allow, and the one in hand."""

from sandbox.app.screens.workshop.rules import Rules
from sandbox.app.screens.workshop.tools.catalogue import PAN, SELECT, SLOTS, TOOLS, Tool
from sandbox.machines.machine import Machine


class Tray:
    """The tools in slots, with a digit for each slot. Select and Pan are always among them."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        allowed = [tool for tool in TOOLS.values() if tool in (SELECT, PAN) or rules.has_tool(tool.name)]
        if len(allowed) <= len(SLOTS):  # there is room for each to have a slot
            self.slots: list[tuple[Tool, ...]] = [(tool,) for tool in allowed]
        else:
            slots = (tuple(tool for tool in slot if tool in allowed) for slot in SLOTS)
            self.slots = [slot for slot in slots if slot]
        self.tool = TOOLS["bar"] if rules.has_tool("bar") else SELECT

    @property
    def slot(self) -> tuple[Tool, ...]:
        return next(slot for slot in self.slots if self.tool in slot)

    def tip(self, machine: Machine) -> str:
        """How to use the tool in hand, without what cannot be done here."""
        apt = [extra.words for extra in self.tool.extras if extra.applies(self._rules, machine)]
        return ". ".join([self.tool.tip, *apt[:1]])

    def key_of(self, slot: tuple[Tool, ...]) -> str:
        return str((self.slots.index(slot) + 1) % 10)

    def press(self, digit: str) -> None:
        """A digit takes its slot's first tool, and pressed again the next."""
        for slot in self.slots:
            if self.key_of(slot) == digit:
                self.tool = slot[(slot.index(self.tool) + 1) % len(slot) if self.tool in slot else 0]
