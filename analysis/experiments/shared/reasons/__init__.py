"""Why games went as they did: what `explain`, `find`, a run's report and the study share."""
