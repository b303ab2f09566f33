"""Plain data in, a picture out. matplotlib loads only when a chart is drawn."""
