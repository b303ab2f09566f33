"""An independent referee for One Earth.

`rulebook` is a second implementation of the game, written without sight of the compiled one.
`follower` plays a compiled game beside it and compares the two after every action.
"""
