"""What a reply says, besides what `projections` narrates."""
