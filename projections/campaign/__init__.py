"""Looking back: how each fight went, the totals, a character's story, and the recap."""
