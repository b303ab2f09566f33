"""`tournament`: does one strategy beat all the others, and how much do skill and luck decide?"""
