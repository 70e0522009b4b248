"""A game laid out for people: its rules in plain English, its score sheet and its picture."""
