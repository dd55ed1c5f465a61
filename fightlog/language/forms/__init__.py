"""Forms, worked out from the grammar. A filled-in form is only another way to write a line."""
