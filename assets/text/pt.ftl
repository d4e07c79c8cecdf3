# Portuguese (Brazilian), model-translated from en.ftl.

## Menu and common buttons
play = JOGAR
modes = Modos
shop = Loja
trophies = Troféus
records = Top 10
settings = Ajustes
best-short = MÁX.
menu = Menu
retry = De novo
resume = Continuar
skip = Pular
skip-lessons = Pular dicas
close = Fechar
ok = OK
no-gpu = Hit The Donut não consegue desenhar neste aparelho. Ele precisa de Vulkan, Metal ou OpenGL ES 3.0. Atualizar o sistema ou o driver gráfico pode ajudar.
later = Depois
no-thanks = Agora não
reset = Redefinir
on = Sim
off = Não

## Modes
mode-endless = Sem Fim
mode-challenge = Desafio
mode-daily = Partida do dia
mode-practice = Treino
mode-race = Corrida
mode-party = Festa
mode-time_attack = Contra o Tempo
about-daily = Os donuts de hoje, iguais para todo mundo.
about-practice = Qualquer fase que você já alcançou. Sem derrota, sem pontos.
about-race = Duas voltas de três donuts contra três rivais.
about-party = De dois a quatro jogadores, um donut. Vence quem sobrar.
about-time_attack = Pontue o máximo antes que o tempo acabe e vença o fantasma.
no-modes = Mais modos voltam em breve.

## Play
perfect = PERFEITO
boss = CHEFÃO
level = Fase { $n }
paused = Pausa
pad-unplugged = Um controle foi desconectado. Conecte um para continuar.
boss-king_mint = Rei Menta
boss-chilli_fang = Dente de Pimenta
boss-captain_bubblegum = Capitão Chiclete
boss-grape_witch = Bruxa Uva
boss-dj_liquorice = DJ Alcaçuz
boss-queen_honey = Rainha Mel

## Lessons
lesson-throw = Toque para lançar
lesson-fruit = Acerte uma fruta! Frutas compram novos doces.
lesson-perfect = Toque no ritmo: um Perfeito vale o dobro!
lesson-streak = Perfeitos seguidos aumentam o multiplicador.
lesson-race = Termine seus donuts primeiro. Bater só custa tempo.
lesson-pickup = Acerte um dos dois itens. Fuja da calda!
lesson-boost = Espere o turbo encher e derrube um doce.
lesson-corner = Toque no seu canto para lançar.
lesson-last_in = Se bater ou demorar demais, você está fora.
lesson-time_attack = Rápido! Bater só custa o seu multiplicador.

## Continue and results
so-close = Foi quase!
keep-points =
    { $n ->
        [0] Mantenha seus { $n } pontos
        [one] Mantenha { $n } ponto
       *[other] Mantenha seus { $n } pontos
    }
continue = Continuar
continue-for = Continue por { $n }
reward-paid =
    { $n ->
        [one] Seu prêmio: { $n } fruta!
       *[other] Seu prêmio: { $n } frutas!
    }
game-over = Fim de jogo
new-best = Novo recorde!
time-up = Acabou o tempo!
best = Recorde
score = Pontos
level-reached = Fase alcançada
fruit = Frutas
congratulations = Parabéns!
challenge-won = Você passou das { $n } fases do Desafio!
best-run = Melhor partida: { $n }

## Race
course-1 = Reta do Granulado
course-2 = Circuito Caramelo
course-3 = GP da Galáxia
course-locked = Vença a pista anterior para liberar esta.
best-time = Melhor tempo: { $n }
rivals-are-computers = Seus rivais são controlados pelo computador. Eles só veem o que você vê.
you = Você
cpu = CPU
rival-cautious = Sereno
rival-reckless = Faísca
rival-collector = Esquilo
lap = Volta { $n }
total = Total
rank = { $n }º
you-win = Você venceu!
you-came = Você ficou em { $n }
boost = Turbo
boost-ready = Pronto!
boosted = POW!
shielded = UFA!
item-shield = ESCUDO
item-slow_motion = LENTO
item-portal = PORTAL
item-syrup = GRUDOU!

## Party
players = { $n } jogadores
player-n = Jogador { $n }
computer-n = CPU { $n }
person = Pessoa
computer = CPU
party-needs-person = Pelo menos uma pessoa precisa jogar.
out = Fora
too-slow = Demorou!
draw = Empate!
round-won = { $n } leva a rodada!
party-won = { $n } venceu!
rounds =
    { $n ->
        [one] { $n } rodada
       *[other] { $n } rodadas
    }

## Time Attack
ghost = Fantasma
your-ghost = Seu fantasma
no-ghost = Sua melhor partida vira o fantasma.
paste-code = Colar código de um amigo
share = Enviar
share-message = Fiz { $n } no modo Contra o Tempo de Hit The Donut. Cole este código para enfrentar meu fantasma:
code-missing = Não há código na área de transferência. Copie antes a mensagem do seu amigo.
code-damaged = Esse código está danificado ou incompleto. Copie o código inteiro.
code-other-rules = Esse código foi jogado com outras regras, então não vale aqui.
code-other-levels = Esse código foi jogado em outras fases, então não vale aqui.

## Daily gift
daily-gift = Presente do dia
day = Dia { $n }
streak =
    { $n ->
        [0] { $n } dias seguidos
        [one] Sequência de { $n } dia
       *[other] { $n } dias seguidos
    }
collect = Pegar
double-gift = Dobrar
gift-tomorrow = Volte amanhã, tem mais!

## Shop
surprise-me = Surpresa!
equipped = Em uso
owned = Já é seu
boss-prize = De chefão
trophy-prize = Troféu
buy-for = Comprar: { $n }
looks-only = Todo doce voa igual. Escolha o seu favorito!
beat-boss = Derrote { $n } para ganhar.
more-fruit =
    { $n ->
        [one] Falta { $n } fruta.
       *[other] Faltam { $n } frutas.
    }
candy-won = Novo doce: { $n }
candy-swirl_pop = Pirulito Espiral
candy-heart_pop = Pirulito Coração
candy-fork = Garfo
candy-candy_cane = Bengala Doce
candy-ice_lolly = Picolé
candy-cake_pop = Bolo no Palito
candy-mallows = Marshmallows
candy-choc_stick = Chocopalito
candy-dango = Dango
candy-melon_pop = Picolé Melancia
candy-toffee_apple = Maçã do Amor
candy-gummy_bear = Ursinho de Goma
candy-cotton_candy = Algodão-Doce
candy-cupcake = Cupcake
candy-donut_pop = Donut no Palito
candy-mint_sceptre = Cetro de Menta
candy-chilli_pop = Pirulito Picante
candy-bubble_anchor = Âncora Chiclete
candy-witch_broom = Vassoura Mágica
candy-vinyl_pop = Pirulito Vinil
candy-honey_dipper = Pegador de Mel
candy-spoon = Colher
candy-rock_candy = Cristal Doce
candy-star_wand = Varinha Estelar

## Trophies
trophy-won = Troféu: { $n }
trophy-donuts_1 = Primeira Mordida
trophy-fruits_25 = Salada de Frutas
trophy-streak_5 = No Embalo
trophy-bosses_1 = Quebra-Coroas
trophy-purchases_1 = Você Merece
trophy-score_250 = Pique de Açúcar
trophy-challenge_5 = Desafiante
trophy-daily_5 = Cliente Fiel
trophy-gift_7 = Doce Semana
trophy-runs_50 = Só Mais Uma
trophy-donuts_100 = Ataque à Padaria
trophy-perfects_250 = Metrônomo
trophy-level_15 = Meio Caminho Andado
trophy-bosses_10 = Terror dos Chefões
trophy-streak_15 = Impecável
trophy-fruits_500 = Pomar
trophy-challenge_won = Campeão
trophy-level_30 = A Caixa Inteira
trophy-race_1 = Pole Position
trophy-courses_3 = Grand Slam
trophy-parties_1 = Começou a Festa
trophy-party_wins_5 = Alma da Festa
trophy-time_attack_200 = Contra o Relógio
trophy-ghosts_3 = Caçador de Fantasmas
goal-runs = Jogue { $n } partidas
goal-donuts =
    { $n ->
        [one] Termine um donut
       *[other] Termine { $n } donuts
    }
goal-bosses =
    { $n ->
        [one] Derrote um chefão
       *[other] Derrote { $n } chefões
    }
goal-fruits = Acerte { $n } frutas
goal-perfects = Faça { $n } Perfeitos
goal-streak = Faça { $n } Perfeitos seguidos
goal-endless_level = Chegue à fase { $n } no Sem Fim
goal-score = Faça { $n } pontos em uma partida
goal-challenge_levels = Passe de { $n } fases do Desafio
goal-challenge_wins = Conclua o Desafio
goal-daily_runs = Jogue { $n } partidas do dia
goal-gift_streak = Pegue o presente { $n } dias seguidos
goal-purchases = Compre um doce
goal-race_wins = Vença uma corrida
goal-courses = Vença nas { $n } pistas
goal-parties = Termine uma festa
goal-party_wins = Vença { $n } festas
goal-time_attack_score = Faça { $n } pontos no Contra o Tempo
goal-ghosts_beaten = Vença { $n } fantasmas

## Settings
music = Música
sound = Som
vibration = Vibração
reduced-motion = Menos movimento
left-handed = Modo canhoto
language = Idioma
system-language = Sistema
audio-delay = Atraso do áudio
data-sharing = Envio de dados
credits = Créditos
calibrate-how = O donut está na frente da música? Toque nele sempre que ouvir o clique.
calibrated = Pronto! O atraso foi ajustado.
calibration-sloppy = Os toques ficaram muito irregulares. Ouça o clique e tente de novo.
credits-text =
    Hit The Donut é feito com Rust e Bevy, e é livre sob a licença MIT ou Apache 2.0.

    A fonte é a Fredoka, de The Fredoka Project Authors.

    As músicas são tocadas com o FluidR3, de Frank Wen. Algumas são arranjos de melodias em domínio público.

    Um modelo de IA fez as traduções para espanhol, português e indonésio.

    A seguir, as licenças na íntegra.

## Privacy
privacy = Sua privacidade
privacy-policy = Política de privacidade
report-ad = Denunciar anúncio
consent = Nós e nossos parceiros ({ $n }) podemos saber como você joga, e os anúncios podem ser escolhidos para você? Isso usa um identificador do seu aparelho. Se recusar, nada sobre como você joga é enviado, os anúncios não são personalizados e o jogo continua igual. Você pode mudar isso em Ajustes.
consent-child = Podemos, com nossos parceiros ({ $n }), fazer estatísticas de como o jogo é jogado? Nada que identifique você ou seu aparelho é usado. Se recusar, nada sobre como você joga é enviado e o jogo continua igual. Você pode mudar isso em Ajustes.
consent-no-ads = Nós e nosso parceiro ({ $n }) podemos saber como você joga? Isso usa um identificador aleatório. Se recusar, nada sobre o seu jogo é enviado a nós e o jogo continua igual. Você pode mudar isso em Ajustes.
accept = Aceitar
decline = Recusar

## Notices
your-save = Seu progresso
save-restored = Seu jogo salvo estava danificado, então voltamos à última cópia boa.
save-unreadable = Não foi possível ler seu jogo salvo nem a cópia. Eles ficam guardados à parte, e um novo jogo começou.
already-open = Já está aberto
already-open-text = Hit The Donut já está aberto em outra janela. Jogue lá para não perder seu progresso.
save-unreachable = Não foi possível ler seu jogo salvo agora. Ele está seguro, e o que você jogar será somado a ele quando puder ser lido.
save-recovered = O progresso que não pôde ser lido voltou, junto com tudo o que você jogou desde então.
save-newer = Seu jogo salvo é de uma versão mais nova. Ele fica guardado à parte, intacto. Atualize o jogo para usá-lo.
save-failed = Não dá para salvar o progresso. Falta espaço?
welcome-back = Você voltou!
run-unfinished = Sua última partida foi interrompida. Quer retomar do início da fase { $n }?
update = Atualizar
update-wanted = Há uma nova versão do jogo. Atualize quando puder.

## Sharing, moving progress and the playable ad
copied = Copiado! Cole onde quiser.
share-link = Fiz { $n } no Hit The Donut. Corra contra o meu fantasma:
share-result = Hit The Donut, { $n }. Consegue me vencer?
beat-me = Consegue me vencer?
transfer = Mover progresso
transfer-how = Envie seu código e cole nesta página no outro aparelho ou navegador. O jogo guarda o melhor dos dois: cada doce, troféu e recorde.
send-progress = Enviar meu código
paste-progress = Colar um código
progress-moved = Seu progresso chegou!
progress-missing = Não há código de progresso na área de transferência. Copie-o primeiro.
progress-newer = Esse código é de uma versão mais nova. Atualize o jogo primeiro.
install = Instalar
install-pitch = Mais músicas, chefes e corridas esperam por você!
