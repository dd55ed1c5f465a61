"""The work behind the methods of `Fight`."""
