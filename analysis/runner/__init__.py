"""Playing games for a request: arms, checkpoints, events and executors."""
