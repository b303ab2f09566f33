"""`sweep`: how does the game change across a range of one value, or of two?"""
