"""The sentences for each topic of the rules, which `sentences` gathers into one table."""
