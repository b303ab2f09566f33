"""From games played to answers: experiments, their statistics and their reports."""
