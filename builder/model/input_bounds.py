"""How much input Muster takes. Each is far above what players bring; docs/limits.md lists them."""

KB = 1024
MB = 1024 * KB

YAML_BYTES = 1 * MB
YAML_VALUES = 100_000  # as written
YAML_EXPANDED_VALUES = 300_000  # with every alias written out
YAML_EXPANDED_TEXT = 5_000_000
YAML_DEPTH = 64
TEXT_LENGTH = 20_000
NAME_LENGTH = 1_000

ENTRIES = 5_000
GROUP_DEPTH = 20
COUNT = 1_000
MODELS = 20_000
CARDS = 5_000

STEPS = 2_500_000  # of working out one force, where an ordinary model takes a few hundred

EXTENDS_DEPTH = 8
STATS = 100
COUNTERS = 12
MARKERS = 30
GUIDE_PHRASES = 1_000
GUIDE_ITEMS = 200  # in any one list or table of a guide
FORMULA_LENGTH = 1_000
FORMULA_DEPTH = 40
NUMBER = 1_000_000_000
DICE = 100
DIE_SIDES = 100
TICK_BOXES = 60  # for one model
TICK_BOXES_ON_A_CARD = 400
ODDS_PAIRS = 20_000
ODDS_STEPS = 5_000_000  # of adding up dice, in one table

IMAGE_BYTES = 30 * MB
IMAGE_PIXELS = 65_000_000
PDF_BYTES = 50 * MB
PDF_OBJECTS = 100_000
PDF_STEPS = 1_000_000  # of finding its list, where a sound PDF takes about 20 for each object
ROSTER_BYTES = 10 * MB  # unpacked
ROSTER_ELEMENTS = 200_000
ROSTER_DEPTH = 100
ZIP_FILES = 20_000
DATA_FILES = 5_000  # of community games, in one folder or zip
DATA_BYTES = 250 * MB  # of those together, unpacked
DATA_FILE_BYTES = 25 * MB  # of one, unpacked
DATA_VALUES = 2_000_000  # in the files that one list needs
DATA_DEPTH = 200
DATA_FOLDER_DEPTH = 3
OPTION_DEPTH = 40  # with links followed
OPTIONS = 100_000  # looked at, for one list
DATA_STEPS = 2_000_000  # of working out one list, where 2,000 points take about 10,000
COST_CHAIN = 40  # of costs that each rest on the next
ROUNDS = 12  # of keywords and defaults that answer one another
DOWNLOAD_BYTES = 100 * MB
DOWNLOAD_SECONDS = 600
SILENT_SECONDS = 30  # in which a host sends nothing
REDIRECTS = 3

PASTED_LINES = 5_000
PASTED_UNITS = 200  # that differ from one another

SPREADSHEET_BYTES = 10 * MB  # unpacked
SPREADSHEET_COLUMNS = 200
SPREADSHEET_ROWS = 20_000
SPREADSHEET_SHEETS = 50
SPREADSHEET_FILLED = 50_000  # cells that are merged, or hold a formula with no saved value
CODE_PARTS = 12
LINK_LENGTH = 60_000  # of the code in a link, where 2,000 points take about 1,000
LINK_UNITS = 1_000  # since a link's force is stored unasked, and then worked out at every start
LINK_FACTIONS = 8  # that one link offers to fetch
PAGE_BYTES = 50 * MB  # of a phone page that is read back from a site
UPLOAD_BYTES = PDF_BYTES
UPLOAD_FILES = 200
BACKUP_BYTES = 150 * MB  # unpacked
BACKUP_LISTS = 1_000
BACKUP_EVENTS = 200
BACKUP_ENTRIES = 5_000  # files, in all its events

EVENT_NAMES = 1_000  # of players, or of what is banned
EVENT_FILES = 1_000  # that the browser keeps for one event
LINKS_IN_A_FILE = 200

PINS = 200  # that one edit writes, each by a splice of the whole text
HISTORY_CHANGES = 500
HISTORY_TEXT = 2_000_000  # characters that those changes took out
PAPER_BYTES = 16 * MB  # such as a history, with the list's own text and JSON's escapes
