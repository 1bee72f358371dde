"""What every engine shares: the protocol, its schema and plain data. It needs neither SymPy nor LLVM."""
