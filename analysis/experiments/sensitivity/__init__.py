"""`sensitivity`: which rules matter?"""
