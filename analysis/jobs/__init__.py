"""Starting, following, resuming and opening what the commands play."""
