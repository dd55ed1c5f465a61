"""Rosters of headings and values: spreadsheets, TOML and JSON."""
