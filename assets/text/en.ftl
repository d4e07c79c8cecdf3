# English is the source. A message takes at most one argument, $n.

## Menu and common buttons
play = PLAY
modes = Modes
shop = Shop
trophies = Trophies
records = Top ten
settings = Settings
best-short = BEST
menu = Menu
retry = Retry
resume = Resume
skip = Skip
skip-lessons = Skip tips
close = Close
ok = OK
no-gpu = Hit The Donut cannot draw on this device. It needs Vulkan, Metal or OpenGL ES 3.0. Updating the system or its graphics driver may help.
later = Later
no-thanks = No thanks
reset = Reset
on = On
off = Off

## Modes
mode-endless = Endless
mode-challenge = Challenge
mode-daily = Daily run
mode-practice = Practice
mode-race = Race
mode-party = Party
mode-time_attack = Time Attack
about-daily = Today's donuts, the same for everyone.
about-practice = Any level you have reached. No losing, no score.
about-race = Two laps of three donuts against three rivals.
about-party = Two to four players, one donut. The last one in wins.
about-time_attack = Score all you can before time runs out, and beat the ghost.
no-modes = More modes will be back soon.

## Play
perfect = PERFECT
boss = BOSS
level = Level { $n }
paused = Paused
pad-unplugged = A gamepad was unplugged. Plug one in to go on.
boss-king_mint = King Mint
boss-chilli_fang = Chilli Fang
boss-captain_bubblegum = Captain Bubblegum
boss-grape_witch = Grape Witch
boss-dj_liquorice = DJ Liquorice
boss-queen_honey = Queen Honey

## Lessons
lesson-throw = Tap to throw
lesson-fruit = Hit a fruit! Fruit buys new candies.
lesson-perfect = Tap on the beat: a Perfect scores double!
lesson-streak = Perfects in a row raise the multiplier.
lesson-race = Clear your donuts first. A clash only costs time.
lesson-pickup = Hit one pick-up of the pair. Avoid the syrup!
lesson-boost = Wait for a full boost, then knock a candy off.
lesson-corner = Tap your own corner to throw.
lesson-last_in = Clash or wait too long and you are out.
lesson-time_attack = Be quick! A clash only costs your multiplier.

## Continue and results
so-close = So close!
keep-points =
    { $n ->
        [one] Keep your { $n } point
       *[other] Keep your { $n } points
    }
continue = Continue
continue-for = Go on for { $n }
reward-paid = Here is your reward: { $n } fruit!
game-over = Game over
new-best = New best!
time-up = Time's up!
best = Best
score = Score
level-reached = Level reached
fruit = Fruit
congratulations = Congratulations!
challenge-won = You cleared all { $n } Challenge levels!
best-run = Best run: { $n }

## Race
course-1 = Sprinkle Sprint
course-2 = Caramel Circuit
course-3 = Galaxy Grand Prix
course-locked = Win the course before this one to unlock it.
best-time = Best time: { $n }
rivals-are-computers = Your rivals are computer players. They see only what you see.
you = You
cpu = CPU
rival-cautious = Steady
rival-reckless = Dash
rival-collector = Magpie
lap = Lap { $n }
total = Total
rank =
    { $n ->
        [1] 1st
        [2] 2nd
        [3] 3rd
       *[other] { $n }th
    }
you-win = You win!
you-came = You came { $n }
boost = Boost
boost-ready = Ready!
boosted = SMASH!
shielded = SAVED!
item-shield = SHIELD
item-slow_motion = SLOW-MO
item-portal = PORTAL
item-syrup = STICKY!

## Party
players = { $n } players
player-n = Player { $n }
computer-n = CPU { $n }
person = Person
computer = Computer
party-needs-person = At least one seat needs a person.
out = Out
too-slow = Too slow!
draw = A draw!
round-won = { $n } takes the round!
party-won = { $n } wins!
rounds = { $n } rounds

## Time Attack
ghost = Ghost
your-ghost = Your ghost
no-ghost = Your best run becomes the ghost.
paste-code = Paste a friend's code
share = Share
share-message = I scored { $n } in Hit The Donut's Time Attack. Paste this code to race my ghost:
code-missing = There is no code on the clipboard. Copy your friend's message first.
code-damaged = That code is damaged or cut short. Copy the whole of it.
code-other-rules = That code was played with other rules, so it cannot be raced here.
code-other-levels = That code was played on other levels, so it cannot be raced here.

## Daily gift
daily-gift = Daily gift
day = Day { $n }
streak =
    { $n ->
        [one] { $n } day in a row
       *[other] { $n } days in a row
    }
collect = Collect
double-gift = Double it
gift-tomorrow = Come back tomorrow for more!

## Shop
surprise-me = Surprise me
equipped = Equipped
owned = Owned
boss-prize = Boss prize
trophy-prize = Trophy
buy-for = Buy for { $n }
looks-only = Every candy throws the same. Pick the one you love!
beat-boss = Beat { $n } to win it.
more-fruit = You need { $n } more fruit.
candy-won = New candy: { $n }
candy-swirl_pop = Swirl Pop
candy-heart_pop = Heart Pop
candy-fork = Fork
candy-candy_cane = Candy Cane
candy-ice_lolly = Ice Lolly
candy-cake_pop = Cake Pop
candy-mallows = Mallows
candy-choc_stick = Choc Stick
candy-dango = Dango
candy-melon_pop = Melon Pop
candy-toffee_apple = Toffee Apple
candy-gummy_bear = Gummy Bear
candy-cotton_candy = Cotton Candy
candy-cupcake = Cupcake
candy-donut_pop = Donut Pop
candy-mint_sceptre = Mint Sceptre
candy-chilli_pop = Chilli Pop
candy-bubble_anchor = Bubble Anchor
candy-witch_broom = Witch Broom
candy-vinyl_pop = Vinyl Pop
candy-honey_dipper = Honey Dipper
candy-spoon = Spoon
candy-rock_candy = Rock Candy
candy-star_wand = Star Wand

## Trophies
trophy-won = Trophy: { $n }
trophy-donuts_1 = First Bite
trophy-fruits_25 = Fruit Salad
trophy-streak_5 = In the Groove
trophy-bosses_1 = Crown Crusher
trophy-purchases_1 = Treat Yourself
trophy-score_250 = Sugar Rush
trophy-challenge_5 = Challenger
trophy-daily_5 = Regular
trophy-gift_7 = Sweet Week
trophy-runs_50 = One More Go
trophy-donuts_100 = Bakery Raid
trophy-perfects_250 = Metronome
trophy-level_15 = Halfway There
trophy-bosses_10 = Boss Buster
trophy-streak_15 = Flawless
trophy-fruits_500 = Orchard
trophy-challenge_won = Champion
trophy-level_30 = The Whole Box
trophy-race_1 = Pole Position
trophy-courses_3 = Grand Slam
trophy-parties_1 = Party Starter
trophy-party_wins_5 = Life of the Party
trophy-time_attack_200 = Against the Clock
trophy-ghosts_3 = Ghost Hunter
goal-runs = Play { $n } runs
goal-donuts =
    { $n ->
        [one] Clear a donut
       *[other] Clear { $n } donuts
    }
goal-bosses =
    { $n ->
        [one] Beat a boss
       *[other] Beat { $n } bosses
    }
goal-fruits = Hit { $n } fruits
goal-perfects = Throw { $n } Perfects
goal-streak = Throw { $n } Perfects in a row
goal-endless_level = Reach level { $n } in Endless
goal-score = Score { $n } in one run
goal-challenge_levels = Clear { $n } Challenge levels
goal-challenge_wins = Finish Challenge
goal-daily_runs = Play { $n } daily runs
goal-gift_streak = Collect the gift { $n } days in a row
goal-purchases = Buy a candy
goal-race_wins = Win a race
goal-courses = Win all { $n } courses
goal-parties = Finish a party
goal-party_wins = Win { $n } parties
goal-time_attack_score = Score { $n } in Time Attack
goal-ghosts_beaten = Beat { $n } ghosts

## Settings
music = Music
sound = Sound
vibration = Vibration
reduced-motion = Reduced motion
left-handed = Left-handed
language = Language
system-language = System
audio-delay = Audio delay
data-sharing = Data sharing
credits = Credits
calibrate-how = Does the donut run ahead of the music? Tap the donut each time you hear the click.
calibrated = Done! The delay is set.
calibration-sloppy = Those taps were too uneven. Listen for the click and try again.
credits-text =
    Hit The Donut is made with Rust and Bevy, and is free under the MIT or Apache 2.0 licence.

    The font is Fredoka, by The Fredoka Project Authors.

    The songs are played on FluidR3, by Frank Wen. Some are arrangements of tunes in the public domain.

    Spanish, Portuguese and Indonesian are model-translated.

    The licences follow in full.

## Privacy
privacy = Your privacy
privacy-policy = Privacy policy
report-ad = Report an ad
consent = May we and our partners ({ $n }) learn how you play, and may ads be chosen for you? This uses an identifier from your device. If you decline, nothing about your play is sent, ads are not personalised, and the game is just the same. You can change this in Settings.
consent-child = May we and our partners ({ $n }) count how the game is played? Nothing that identifies you or your device is used. If you decline, nothing about your play is sent, and the game is just the same. You can change this in Settings.
consent-no-ads = May we and our partner ({ $n }) learn how you play? This uses a random identifier. If you decline, nothing about your play is sent to us, and the game is just the same. You can change this in Settings.
accept = Accept
decline = Decline

## Notices
your-save = Your progress
save-restored = Your saved game was damaged, so we went back to its last good copy.
save-unreadable = Your saved game and its copy could not be read. They are kept aside, and a new game has begun.
already-open = Already open
already-open-text = Hit The Donut is already open in another window. Play there, so that none of your progress is lost.
save-unreachable = Your save could not be read just now. It is safe, and what you play will be added to it once it can be read.
save-recovered = Progress that could not be read before is back, together with everything you have played since.
save-newer = Your saved game is from a newer version. It is kept aside, untouched. Update the game to use it.
save-failed = Progress cannot be saved. Is the storage full?
welcome-back = Welcome back!
run-unfinished = Your last run was cut short. Take it up again from the start of level { $n }?
update = Update
update-wanted = There is a newer version of the game. Please update when you can.

## Sharing, moving progress and the playable ad
copied = Copied. Paste it where you like!
share-link = I scored { $n } in Hit The Donut's Time Attack. Race my ghost:
share-result = Hit The Donut, { $n }. Can you beat me?
beat-me = Can you beat me?
transfer = Move progress
transfer-how = Send your code, then paste it on this page on the other device or browser. The game keeps the best of both: every candy, trophy and record.
send-progress = Send my code
paste-progress = Paste a code
progress-moved = Your progress is here!
progress-missing = There is no progress code on the clipboard. Copy it first.
progress-newer = That code is from a newer version. Update the game first.
install = Install
install-pitch = More songs, bosses and races are waiting!
