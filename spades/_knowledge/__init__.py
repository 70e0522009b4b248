"""What a seat is told, and what it can work out about the cards that it cannot see."""
