"""`cards`: what is each card and role worth?"""
