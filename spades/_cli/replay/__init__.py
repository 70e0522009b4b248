"""`spades replay`: a record, shown trick by trick."""
