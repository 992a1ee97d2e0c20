"""Who takes part: teams, their enrolment and a course's roster."""
