"""Every bound that both sides can rely on, with its reason."""

PROTOCOL = 1
DEFAULT_PORT = 7150

# No request is near this size; the bound caps what a stranger can make the server buffer.
CLIENT_FRAME_BYTES = 64 * 1024
SERVER_FRAME_BYTES = 1024 * 1024
# Keeps a page of tables with six long names each well inside one frame.
TABLES_PER_PAGE = 500
# A move takes four bytes, so this many fit in a client's frame beside the rest of a record.
MOVES_PER_FRAME = 15_000
# A chance takes three bytes, so this many fit in the server's frame.
CHANCES_PER_REVIEW = 200_000
# People can come and go through any number of rematches, and every view carries the tally.
NAMES_IN_TALLY = 100
# Longer than nearly every game, and a millisecond of the server's time.
MOVES_PER_PAGE = 1000
# Far more than any real game has, and few enough to replay without holding up other tables.
PRACTICE_MOVES = 2000
PEOPLE_PER_PAGE = 2000
# Of one person's ratings, game by game.
PLOTTED_GAMES = 200
NAMES_FOUND = 30
# More than a screen shows.
PEOPLE_IN_LOBBY = 60
# Every entrant is sent all the standings after each game.
ENTRANTS = 200
# The big screen keeps a podium up for this long, even if other games are being played.
PODIUM_SECONDS = 30 * 60
# Of each topic that is kept for a guest. It fits in a client's frame.
MEMORY_BYTES = 60_000

# A name has to fit on the border of a kitty at 80 columns.
NAME_CHARACTERS = 20
TOURNAMENT_NAME_CHARACTERS = 30
CHAT_CHARACTERS = 500
PASSWORD_CHARACTERS = 500
# An invitation's key has 40 bits, which no botnet guesses at one try a second for each address.
KEY_DIGITS = 12

# A connection that never introduces itself only holds a file descriptor.
HELLO_SECONDS = 10.0
# TCP alone takes minutes to notice a closed laptop.
PING_AFTER_SECONDS = 5.0
DEAD_AFTER_SECONDS = 15.0

# Far more than a person sends, and little enough that one peer cannot keep the server busy.
MESSAGES_PER_SECOND = 20
MESSAGE_BURST = 100

# Nobody waits for a peer that has stopped reading; it is dropped and can reconnect.
UNSENT_BYTES = 1024 * 1024
CONNECTIONS = 20_000

ABOUT_EQUAL = 5
"""In thousandths of a win. A smaller gap between two moves is within the expert's own error."""
CANDIDATES = 3
"""How many moves the coach compares."""
MOST_AS_GOOD = 105
"""No hand has more moves: three cards with 35 places each."""
