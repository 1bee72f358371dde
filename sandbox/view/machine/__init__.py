"""Machines, drawn from their data. `MachineDrawing` needs no session; `MachineLook` adds one."""
