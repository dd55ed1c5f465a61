"""The HTTP interface for programs, which docs/interface.md promises."""
