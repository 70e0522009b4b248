"""What can be worked out about cards that are not in sight, and games rebuilt from that."""
