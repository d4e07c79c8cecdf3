"""The General MIDI sounds that sources may name."""

# Name: (program, the pitch that a tune is centred on).
VOICES = {
    "piano": (0, 74), "honky_tonk": (3, 74), "electric_piano": (4, 72), "harpsichord": (6, 76),
    "clavinet": (7, 66), "celesta": (8, 81), "glockenspiel": (9, 84), "music_box": (10, 81),
    "vibraphone": (11, 75), "marimba": (12, 75), "xylophone": (13, 81), "bells": (14, 72),
    "organ": (16, 74), "rock_organ": (18, 74), "church_organ": (19, 70), "accordion": (21, 72),
    "harmonica": (22, 73), "bandoneon": (23, 71), "nylon_guitar": (24, 67),
    "steel_guitar": (25, 67), "jazz_guitar": (26, 67), "clean_guitar": (27, 65),
    "muted_guitar": (28, 62), "overdrive_guitar": (29, 69), "upright_bass": (32, 43),
    "finger_bass": (33, 43), "pick_bass": (34, 43), "slap_bass": (36, 43),
    "synth_bass": (38, 43), "rubber_bass": (39, 43), "violin": (40, 76), "tremolo": (44, 72),
    "pizzicato": (45, 68), "harp": (46, 74), "timpani": (47, 48), "strings": (48, 74),
    "synth_strings": (50, 74), "choir": (52, 68), "orchestra_hit": (55, 66), "trumpet": (56, 71),
    "trombone": (57, 59), "tuba": (58, 43), "muted_trumpet": (59, 71), "horn": (60, 64),
    "brass": (61, 69), "synth_brass": (62, 70), "alto_sax": (65, 69), "tenor_sax": (66, 63),
    "oboe": (68, 74), "bassoon": (70, 55), "clarinet": (71, 71), "piccolo": (72, 85),
    "flute": (73, 78), "recorder": (74, 79), "pan_flute": (75, 77), "whistle": (78, 80),
    "ocarina": (79, 78), "square": (80, 75), "saw": (81, 73), "warm_pad": (89, 66),
    "polysynth": (90, 72), "sitar": (104, 67), "banjo": (105, 68), "koto": (107, 72),
    "kalimba": (108, 75), "shanai": (111, 73), "steel_drums": (114, 73),
}  # fmt: skip

KITS = {"standard": 0, "room": 8, "power": 16, "electronic": 24, "808": 25, "jazz": 32, "brush": 40}

DRUMS = {
    "zap": 27, "scratch_push": 29, "scratch_pull": 30, "sticks": 31, "kick": 36, "rim": 37,
    "snare": 38, "clap": 39, "floor_tom": 41, "hat": 42, "pedal_hat": 44, "low_tom": 45,
    "open_hat": 46, "mid_tom": 47, "crash": 49, "high_tom": 50, "ride": 51, "china": 52,
    "ride_bell": 53, "tambourine": 54, "splash": 55, "cowbell": 56, "bright_crash": 57,
    "high_bongo": 60, "low_bongo": 61, "slap_conga": 62, "high_conga": 63, "low_conga": 64,
    "high_timbale": 65, "low_timbale": 66, "high_agogo": 67, "low_agogo": 68, "cabasa": 69,
    "maracas": 70, "claves": 75, "high_block": 76, "low_block": 77, "cuica": 78, "triangle": 81,
    "shaker": 82, "castanets": 85, "surdo": 87,
}  # fmt: skip
