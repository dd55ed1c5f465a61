"""What many rules share and none owns: figures, weapons, table options and terms."""
