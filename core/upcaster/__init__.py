"""The one place that knows what earlier releases wrote.

A stored entry is never rewritten, since its hash would change. It is upcast as it is decoded: given the
shape that it would have had if it were written today. So the rest of the program knows only today's shapes,
while hashes, copies and the jsonl export go by the stored bytes.

    stored bytes ── decode ── upcast ── today's entry

- `entries` fills in what can be told from the entry itself and the file's header. It leaves events alone, so
  opening a fight, which only folds them, does not come through here.
- `comparing` is for what a release did not record, and nobody can tell now. That is left out when an old
  outcome is compared with a new one.
- `scripts` puts the lines of an old script export into today's words, which takes the fight's state.

An upcast changes a shape, and never an outcome. Where a command itself has come to mean something else, its
rule keeps the old meaning for old steps, by asking `Decision.predates`.
"""
