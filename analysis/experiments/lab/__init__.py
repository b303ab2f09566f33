"""The rule lab: experiments that play many rule sets on the same seeds."""
