"""Anyone can become an organiser, so whatever one can add to has a limit: see docs/leagues.md."""

LEAGUES_AN_ORGANISER = 50
GROUPS = 200
ORGANISERS = 50
SEASONS = 500
ROUNDS_A_SEASON = 200
# Its forms send two fields a player, and Django reads 1,000 at most.
PLAYERS_A_ROUND = 450
CORRECTIONS_A_SEASON = 10_000
IN_PERSON_A_SEASON = 5_000
SENT_IN_A_DAY = 20
SENT_IN_WAITING = 300
CHANGES_AN_ENTRY = 200
GUESTS = 5_000
UPLOADED_GAMES = 12_000
UPLOADED_PLAYERS = 20_000
UPLOADED_SEATS = 130_000
