"""`explain`: why did the games go as they did?"""
