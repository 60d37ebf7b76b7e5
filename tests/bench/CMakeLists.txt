proviso_linted(race SOURCES race.c)
