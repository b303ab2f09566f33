"""`compare`: what does this tweak do?"""
