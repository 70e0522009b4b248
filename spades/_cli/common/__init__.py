"""What the subcommands share: their options, and the files that they write."""
