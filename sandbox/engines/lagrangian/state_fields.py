"""The names of the numbers in a state. Those that begin with @ are the engine's own."""

from sandbox.core.parameters import Parameter
from sandbox.core.state import CONTROLS, request_fields
from sandbox.engines.lagrangian.declaration.system import System


def motion_fields(system: System) -> list[str]:
    """The coordinates, and then their rates."""
    return [*(each.name for each in system.coordinates), *(each.rate.name for each in system.coordinates)]


def contact_fields(system: System) -> list[str]:
    """The modes of the contacts."""
    return [mode.name for each in system.contacts for mode in (each.closed, each.sliding)]


def memory_fields(system: System) -> list[str]:
    """What is zero at the start of each round."""
    return [
        *("work", "dissipated", "@phase", "@fault", "@switches", "@pressed", "@unsettled"),
        *(f"{each.name}.closed" for each in system.constraints),
        *(f"{each.name}.{item}" for each in system.events for item in ("count", "time", *each.kept)),
        *system.peaks,
        *(["@ended"] if _has_end(system) else []),
        *latest_fields(system).values(),
    ]


def latest_fields(system: System) -> dict[str, str]:
    """For each event that settling the constraints could make happen twice, the time when it last did."""
    located = [each.name for each in system.events if each.falls is not None and each.then is None]
    return {name: f"@latest:{name}" for name in located if system.constraints}


def moving_fields(system: System) -> list[str]:
    """What the kernel can change."""
    return ["t", *motion_fields(system), "@step", "@tries", *memory_fields(system)]


def final_fields(system: System) -> dict[str, str]:
    """For each field that goes on changing after a round, the one that keeps its value at the round's end."""
    changing = [*moving_fields(system), *CONTROLS, *system.tallies] if _has_end(system) else []
    return {name: f"@final:{name}" for name in changing}


def _has_end(system: System) -> bool:
    return any(phase.ends_round for phase in system.phases)


def settings_of(system: System) -> list[Parameter]:
    return [*system.parameters.values(), *system.starts.values()]


def state_fields(system: System) -> list[str]:
    return [
        *moving_fields(system),
        "@action",  # it moves too, but batches leave it alone
        "@action_lost",  # 1 in the states of a replay that was recorded without it
        *("initial", "@tick", "@end", "@jumps", "@method", "@fixed_step", "@tolerance"),
        *CONTROLS,
        *contact_fields(system),
        *system.tallies,
        *final_fields(system).values(),
        *system.parameters,
        *request_fields(each.name for each in settings_of(system)),
    ]
