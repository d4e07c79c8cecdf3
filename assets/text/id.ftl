# Indonesian, model-translated from en.ftl.

## Menu and common buttons
play = MAIN
modes = Mode
shop = Toko
trophies = Trofi
records = 10 Besar
settings = Setelan
best-short = TOP
menu = Menu
retry = Ulangi
resume = Lanjut
skip = Lewati
skip-lessons = Lewati tips
close = Tutup
ok = Oke
no-gpu = Hit The Donut tidak bisa menggambar di perangkat ini. Game ini butuh Vulkan, Metal, atau OpenGL ES 3.0. Memperbarui sistem atau driver grafis mungkin membantu.
later = Nanti
no-thanks = Tidak usah
reset = Atur ulang
on = Nyala
off = Mati

## Modes
mode-endless = Tanpa Akhir
mode-challenge = Tantangan
mode-daily = Main Harian
mode-practice = Latihan
mode-race = Balapan
mode-party = Pesta
mode-time_attack = Kejar Waktu
about-daily = Donat hari ini, sama untuk semua.
about-practice = Level mana pun yang sudah kamu capai. Tanpa kalah, tanpa skor.
about-race = Dua putaran, masing-masing tiga donat, melawan tiga rival.
about-party = Dua sampai empat pemain, satu donat. Yang bertahan menang.
about-time_attack = Kumpulkan skor sebelum waktu habis, dan kalahkan si hantu.
no-modes = Mode lainnya segera kembali.

## Play
perfect = SEMPURNA
boss = BOS
level = Level { $n }
paused = Jeda
pad-unplugged = Ada gamepad yang terlepas. Sambungkan untuk lanjut.
boss-king_mint = Raja Mint
boss-chilli_fang = Taring Cabai
boss-captain_bubblegum = Kapten Permen Karet
boss-grape_witch = Penyihir Anggur
boss-dj_liquorice = DJ Akar Manis
boss-queen_honey = Ratu Madu

## Lessons
lesson-throw = Ketuk untuk melempar
lesson-fruit = Bidik buahnya! Buah bisa ditukar permen baru.
lesson-perfect = Ketuk sesuai irama: Sempurna bernilai ganda!
lesson-streak = Sempurna beruntun menaikkan pengali skor.
lesson-race = Habiskan donatmu duluan. Tabrakan cuma buang waktu.
lesson-pickup = Bidik satu dari dua item. Hindari sirop!
lesson-boost = Tunggu turbo penuh, lalu jatuhkan satu permen.
lesson-corner = Ketuk sudutmu untuk melempar.
lesson-last_in = Tabrakan atau terlalu lama, kamu gugur.
lesson-time_attack = Cepat! Tabrakan cuma menghapus pengali skormu.

## Continue and results
so-close = Nyaris!
keep-points = Pertahankan { $n } poinmu
continue = Lanjutkan
continue-for = Lanjut, bayar { $n }
reward-paid = Ini hadiahmu: { $n } buah!
game-over = Permainan usai
new-best = Rekor baru!
time-up = Waktu habis!
best = Rekor
score = Skor
level-reached = Level dicapai
fruit = Buah
congratulations = Selamat!
challenge-won = Kamu menuntaskan semua { $n } level Tantangan!
best-run = Rekor: { $n }

## Race
course-1 = Sprint Meses
course-2 = Sirkuit Karamel
course-3 = Grand Prix Galaksi
course-locked = Menangkan lintasan sebelumnya untuk membukanya.
best-time = Waktu terbaik: { $n }
rivals-are-computers = Rivalmu adalah pemain komputer. Mereka hanya melihat apa yang kamu lihat.
you = Kamu
cpu = CPU
rival-cautious = Kalem
rival-reckless = Kilat
rival-collector = Tupai
lap = Lap { $n }
total = Total
rank = Ke-{ $n }
you-win = Kamu menang!
you-came = Posisi { $n }
boost = Turbo
boost-ready = Siap!
boosted = DUAR!
shielded = AMAN!
item-shield = PERISAI
item-slow_motion = LAMBAT
item-portal = PORTAL
item-syrup = LENGKET!

## Party
players = { $n } pemain
player-n = Pemain { $n }
computer-n = CPU { $n }
person = Orang
computer = Komputer
party-needs-person = Minimal satu kursi harus diisi orang.
out = Gugur
too-slow = Kelamaan!
draw = Seri!
round-won = { $n } menang ronde ini!
party-won = { $n } menang!
rounds = { $n } ronde

## Time Attack
ghost = Hantu
your-ghost = Hantumu
no-ghost = Permainan terbaikmu menjadi hantu.
paste-code = Tempel kode teman
share = Bagikan
share-message = Skorku { $n } di mode Kejar Waktu Hit The Donut. Tempel kode ini untuk melawan hantuku:
code-missing = Tidak ada kode di papan klip. Salin dulu pesan temanmu.
code-damaged = Kode itu rusak atau terpotong. Salin seluruhnya.
code-other-rules = Kode itu dimainkan dengan aturan lain, jadi tidak bisa dilawan di sini.
code-other-levels = Kode itu dimainkan di level lain, jadi tidak bisa dilawan di sini.

## Daily gift
daily-gift = Hadiah harian
day = Hari { $n }
streak = { $n } hari berturut-turut
collect = Ambil
double-gift = Gandakan
gift-tomorrow = Besok ada lagi, datang ya!

## Shop
surprise-me = Kejutan!
equipped = Dipakai
owned = Dimiliki
boss-prize = Hadiah bos
trophy-prize = Trofi
buy-for = Beli: { $n }
looks-only = Semua permen sama lemparannya. Pilih yang kamu suka!
beat-boss = Kalahkan { $n } untuk mendapatkannya.
more-fruit = Kamu butuh { $n } buah lagi.
candy-won = Permen baru: { $n }
candy-swirl_pop = Loli Pusaran
candy-heart_pop = Loli Hati
candy-fork = Garpu
candy-candy_cane = Permen Tongkat
candy-ice_lolly = Es Loli
candy-cake_pop = Loli Kue
candy-mallows = Marshmallow
candy-choc_stick = Stik Cokelat
candy-dango = Dango
candy-melon_pop = Loli Semangka
candy-toffee_apple = Apel Karamel
candy-gummy_bear = Jeli Beruang
candy-cotton_candy = Gulali
candy-cupcake = Kue Mangkuk
candy-donut_pop = Loli Donat
candy-mint_sceptre = Tongkat Mint
candy-chilli_pop = Loli Cabai
candy-bubble_anchor = Jangkar Balon
candy-witch_broom = Sapu Penyihir
candy-vinyl_pop = Loli Vinil
candy-honey_dipper = Sendok Madu
candy-spoon = Sendok
candy-rock_candy = Gula Batu
candy-star_wand = Tongkat Bintang

## Trophies
trophy-won = Trofi: { $n }
trophy-donuts_1 = Gigitan Pertama
trophy-fruits_25 = Rujak Buah
trophy-streak_5 = Ikut Irama
trophy-bosses_1 = Penghancur Mahkota
trophy-purchases_1 = Jajan Dulu
trophy-score_250 = Demam Gula
trophy-challenge_5 = Penantang
trophy-daily_5 = Langganan
trophy-gift_7 = Pekan Manis
trophy-runs_50 = Sekali Lagi
trophy-donuts_100 = Serbu Toko Roti
trophy-perfects_250 = Metronom
trophy-level_15 = Separuh Jalan
trophy-bosses_10 = Pembasmi Bos
trophy-streak_15 = Tanpa Cela
trophy-fruits_500 = Kebun Buah
trophy-challenge_won = Juara
trophy-level_30 = Sekotak Penuh
trophy-race_1 = Posisi Terdepan
trophy-courses_3 = Sapu Bersih
trophy-parties_1 = Pembuka Pesta
trophy-party_wins_5 = Bintang Pesta
trophy-time_attack_200 = Melawan Waktu
trophy-ghosts_3 = Pemburu Hantu
goal-runs = Main { $n } kali
goal-donuts = Habiskan { $n } donat
goal-bosses = Kalahkan { $n } bos
goal-fruits = Kenai { $n } buah
goal-perfects = Raih { $n } Sempurna
goal-streak = Raih { $n } Sempurna beruntun
goal-endless_level = Capai level { $n } di Tanpa Akhir
goal-score = Raih skor { $n } dalam sekali main
goal-challenge_levels = Tuntaskan { $n } level Tantangan
goal-challenge_wins = Tamatkan Tantangan
goal-daily_runs = Ikuti Main Harian { $n } kali
goal-gift_streak = Ambil hadiah { $n } hari berturut-turut
goal-purchases = Beli satu permen
goal-race_wins = Menangkan satu balapan
goal-courses = Menang di semua { $n } lintasan
goal-parties = Selesaikan satu pesta
goal-party_wins = Menangkan { $n } pesta
goal-time_attack_score = Raih skor { $n } di Kejar Waktu
goal-ghosts_beaten = Kalahkan { $n } hantu

## Settings
music = Musik
sound = Suara
vibration = Getaran
reduced-motion = Kurangi gerakan
left-handed = Mode kidal
language = Bahasa
system-language = Sistem
audio-delay = Jeda audio
data-sharing = Berbagi data
credits = Kredit
calibrate-how = Donat mendahului musik? Ketuk donat setiap kali terdengar bunyi klik.
calibrated = Beres! Jeda sudah diatur.
calibration-sloppy = Ketukanmu kurang teratur. Dengarkan bunyi klik, lalu coba lagi.
credits-text =
    Hit The Donut dibuat dengan Rust dan Bevy, dan bebas digunakan dengan lisensi MIT atau Apache 2.0.

    Hurufnya Fredoka, karya The Fredoka Project Authors.

    Lagu-lagunya dimainkan dengan FluidR3, karya Frank Wen. Sebagian adalah aransemen lagu domain publik.

    Teks bahasa Spanyol, Portugis, dan Indonesia diterjemahkan oleh model AI.

    Berikut lisensi selengkapnya.

## Privacy
privacy = Privasimu
privacy-policy = Kebijakan privasi
report-ad = Laporkan iklan
consent = Bolehkah kami dan mitra kami ({ $n }) mempelajari caramu bermain, dan bolehkah iklan dipilihkan untukmu? Ini memakai pengenal dari perangkatmu. Jika kamu menolak, data bermainmu tidak dikirim, iklan tidak dipersonalisasi, dan game tetap sama. Kamu bisa mengubahnya di Setelan.
consent-child = Bolehkah kami dan mitra kami ({ $n }) mencatat statistik permainan? Tidak ada pengenal dirimu atau perangkatmu yang dipakai. Jika kamu menolak, data bermainmu tidak dikirim, dan game tetap sama. Kamu bisa mengubahnya di Setelan.
consent-no-ads = Bolehkah kami dan mitra kami ({ $n }) mempelajari cara kamu bermain? Ini memakai pengenal acak. Jika menolak, tidak ada data permainanmu yang dikirim ke kami, dan game tetap sama. Kamu bisa mengubahnya di Pengaturan.
accept = Setuju
decline = Tolak

## Notices
your-save = Progresmu
save-restored = Data simpananmu rusak, jadi kami memulihkan salinan terakhir yang masih baik.
save-unreadable = Data simpananmu dan salinannya tidak terbaca. Keduanya disimpan terpisah, dan permainan baru dimulai.
already-open = Sudah terbuka
already-open-text = Hit The Donut sudah terbuka di jendela lain. Mainlah di sana agar kemajuanmu tidak hilang.
save-unreachable = Simpananmu belum bisa dibaca. Simpanan itu aman, dan permainanmu akan ditambahkan begitu bisa dibaca.
save-recovered = Kemajuan yang tadinya tak terbaca sudah kembali, bersama semua yang kamu mainkan sejak itu.
save-newer = Data simpananmu berasal dari versi yang lebih baru. Data itu disimpan terpisah, tetap utuh. Perbarui game untuk memakainya.
save-failed = Progres gagal disimpan. Penyimpanan penuh?
welcome-back = Halo lagi!
run-unfinished = Permainan terakhirmu terputus. Lanjutkan dari awal level { $n }?
update = Perbarui
update-wanted = Ada versi baru game ini. Perbarui kalau sempat, ya.

## Sharing, moving progress and the playable ad
copied = Tersalin. Tempel di mana saja!
share-link = Skorku { $n } di Hit The Donut. Lawan hantuku:
share-result = Hit The Donut, { $n }. Bisa kalahkan aku?
beat-me = Bisa kalahkan aku?
transfer = Pindah progres
transfer-how = Kirim kodemu, lalu tempel di halaman ini pada perangkat atau browser lain. Game menyimpan yang terbaik dari keduanya: semua permen, trofi, dan rekor.
send-progress = Kirim kodeku
paste-progress = Tempel kode
progress-moved = Progresmu sudah di sini!
progress-missing = Tidak ada kode progres di papan klip. Salin dulu.
progress-newer = Kode itu dari versi yang lebih baru. Perbarui game dulu.
install = Pasang
install-pitch = Masih ada lagu, bos, dan balapan lain!
