"""`check`: do my goals still hold?"""
