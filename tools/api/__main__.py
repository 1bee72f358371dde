"""Add what is new to the snapshot of the API. If a promise is broken, say which and write nothing."""

from tools.api.snapshot import SNAPSHOT, breaks, read_snapshot, write_snapshot
from tools.api.surface import documented, survey

pinned, today = read_snapshot(), survey()
if broken := breaks(pinned, today):
    raise SystemExit("\n".join(broken))
promised = documented(today) | {name: today[name] for name in pinned}
write_snapshot(promised)
print(*(f"added {name}" for name in promised if name not in pinned), f"wrote {SNAPSHOT}", sep="\n")
