"""The workbench: a page in the browser on which to change a rule and watch the game change."""
