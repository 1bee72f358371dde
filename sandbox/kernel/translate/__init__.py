"""The translation of typed Python, with its loops and arrays, into LLVM text."""
