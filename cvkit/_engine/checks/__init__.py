"""The one check that every table passes, whatever its source.

It judges by what the values are like, with names as a hint. Where the right reading is plain, it
takes that and says so. Where it is not, it stops and asks, with all its doubts at once.
"""
