"""The command language: read, written, completed and explained from the commands' `Syntax` annotations."""
