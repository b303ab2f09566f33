"""An independent referee for Earth Rising.

`rulebook` is a second implementation of the game, written without sight of the compiled one.
`follower` plays a compiled game beside it and compares the two after every action.
"""
