# Spanish (Latin American), model-translated from en.ftl.

## Menu and common buttons
play = JUGAR
modes = Modos
shop = Tienda
trophies = Trofeos
records = Top 10
settings = Ajustes
best-short = MÁX.
menu = Menú
retry = Otra vez
resume = Seguir
skip = Omitir
skip-lessons = Omitir consejos
close = Cerrar
ok = OK
no-gpu = Hit The Donut no puede dibujar en este dispositivo. Necesita Vulkan, Metal u OpenGL ES 3.0. Actualizar el sistema o su controlador gráfico puede ayudar.
later = Más tarde
no-thanks = No, gracias
reset = Restablecer
on = Sí
off = No

## Modes
mode-endless = Sin fin
mode-challenge = Desafío
mode-daily = Reto diario
mode-practice = Práctica
mode-race = Carrera
mode-party = Fiesta
mode-time_attack = Contrarreloj
about-daily = Las donas de hoy, iguales para todos.
about-practice = Cualquier nivel que hayas alcanzado. Sin perder y sin puntos.
about-race = Dos vueltas de tres donas contra tres rivales.
about-party = De dos a cuatro jugadores, una dona. Gana el último en pie.
about-time_attack = Suma todo lo que puedas antes de que acabe el tiempo y vence al fantasma.
no-modes = Pronto volverán más modos.

## Play
perfect = PERFECTO
boss = JEFE
level = Nivel { $n }
paused = Pausa
pad-unplugged = Se desconectó un control. Conecta uno para seguir.
boss-king_mint = Rey Menta
boss-chilli_fang = Colmillo Picante
boss-captain_bubblegum = Capitán Chicle
boss-grape_witch = Bruja Uva
boss-dj_liquorice = DJ Regaliz
boss-queen_honey = Reina Miel

## Lessons
lesson-throw = Toca para lanzar
lesson-fruit = ¡Dale a una fruta! Con fruta compras dulces.
lesson-perfect = Toca al ritmo: ¡un Perfecto vale doble!
lesson-streak = Los Perfectos seguidos suben el multiplicador.
lesson-race = Termina tus donas primero. Chocar solo cuesta tiempo.
lesson-pickup = Dale a uno de los dos objetos. ¡Evita el jarabe!
lesson-boost = Espera a llenar el turbo y derriba un dulce.
lesson-corner = Toca tu esquina para lanzar.
lesson-last_in = Si chocas o tardas mucho, quedas fuera.
lesson-time_attack = ¡Rápido! Chocar solo te quita el multiplicador.

## Continue and results
so-close = ¡Por poco!
keep-points =
    { $n ->
        [one] Conserva { $n } punto
       *[other] Conserva tus { $n } puntos
    }
continue = Continuar
continue-for = Sigue por { $n }
reward-paid =
    { $n ->
        [one] Tu premio: ¡{ $n } fruta!
       *[other] Tu premio: ¡{ $n } frutas!
    }
game-over = Fin del juego
new-best = ¡Nuevo récord!
time-up = ¡Tiempo!
best = Récord
score = Puntos
level-reached = Nivel alcanzado
fruit = Fruta
congratulations = ¡Felicidades!
challenge-won = ¡Superaste los { $n } niveles del Desafío!
best-run = Mejor partida: { $n }

## Race
course-1 = Sprint de Chispas
course-2 = Circuito Caramelo
course-3 = Gran Premio Galaxia
course-locked = Gana la pista anterior para desbloquear esta.
best-time = Mejor tiempo: { $n }
rivals-are-computers = A tus rivales los controla la computadora. Solo ven lo mismo que tú.
you = Tú
cpu = CPU
rival-cautious = Calma
rival-reckless = Rayo
rival-collector = Urraca
lap = Vuelta { $n }
total = Total
rank = { $n }.º
you-win = ¡Ganaste!
you-came = Llegaste en { $n }
boost = Turbo
boost-ready = ¡Listo!
boosted = ¡PUM!
shielded = ¡A SALVO!
item-shield = ESCUDO
item-slow_motion = LENTO
item-portal = PORTAL
item-syrup = ¡PEGAJOSO!

## Party
players = { $n } jugadores
player-n = Jugador { $n }
computer-n = CPU { $n }
person = Persona
computer = CPU
party-needs-person = Debe jugar al menos una persona.
out = Fuera
too-slow = ¡Muy lento!
draw = ¡Empate!
round-won = ¡{ $n } gana la ronda!
party-won = ¡Gana { $n }!
rounds =
    { $n ->
        [one] { $n } ronda
       *[other] { $n } rondas
    }

## Time Attack
ghost = Fantasma
your-ghost = Tu fantasma
no-ghost = Tu mejor partida será el fantasma.
paste-code = Pegar código de un amigo
share = Compartir
share-message = Mi puntaje en el Contrarreloj de Hit The Donut: { $n }. Pega este código para competir con mi fantasma:
code-missing = No hay ningún código en el portapapeles. Primero copia el mensaje de tu amigo.
code-damaged = Ese código está dañado o incompleto. Cópialo entero.
code-other-rules = Ese código se jugó con otras reglas, así que no sirve aquí.
code-other-levels = Ese código se jugó en otros niveles, así que no sirve aquí.

## Daily gift
daily-gift = Regalo diario
day = Día { $n }
streak =
    { $n ->
        [one] Racha de { $n } día
       *[other] Racha de { $n } días
    }
collect = Recoger
double-gift = Duplicar
gift-tomorrow = ¡Vuelve mañana por más!

## Shop
surprise-me = Sorpréndeme
equipped = En uso
owned = Ya es tuyo
boss-prize = De jefe
trophy-prize = Trofeo
buy-for = Comprar: { $n }
looks-only = Todos los dulces se lanzan igual. ¡Elige tu favorito!
beat-boss = Vence a { $n } para ganarlo.
more-fruit =
    { $n ->
        [one] Te falta { $n } fruta.
       *[other] Te faltan { $n } frutas.
    }
candy-won = Nuevo dulce: { $n }
candy-swirl_pop = Paleta Espiral
candy-heart_pop = Paleta Corazón
candy-fork = Tenedor
candy-candy_cane = Bastón Dulce
candy-ice_lolly = Paleta Helada
candy-cake_pop = Cake Pop
candy-mallows = Malvaviscos
candy-choc_stick = Chocopalito
candy-dango = Dango
candy-melon_pop = Paleta Sandía
candy-toffee_apple = Manzana Dulce
candy-gummy_bear = Osito de Goma
candy-cotton_candy = Algodón Dulce
candy-cupcake = Pastelito
candy-donut_pop = Paleta Dona
candy-mint_sceptre = Cetro de Menta
candy-chilli_pop = Paleta Picante
candy-bubble_anchor = Ancla de Chicle
candy-witch_broom = Escoba de Bruja
candy-vinyl_pop = Paleta Vinilo
candy-honey_dipper = Palito de Miel
candy-spoon = Cuchara
candy-rock_candy = Cristal Dulce
candy-star_wand = Varita Estelar

## Trophies
trophy-won = Trofeo: { $n }
trophy-donuts_1 = Primer Mordisco
trophy-fruits_25 = Ensalada de Frutas
trophy-streak_5 = Con Ritmo
trophy-bosses_1 = Rompecoronas
trophy-purchases_1 = Date un Gusto
trophy-score_250 = Fiebre de Azúcar
trophy-challenge_5 = Aspirante
trophy-daily_5 = Cliente Frecuente
trophy-gift_7 = Dulce Semana
trophy-runs_50 = Una Más y Ya
trophy-donuts_100 = Asalto a la Panadería
trophy-perfects_250 = Metrónomo
trophy-level_15 = A Medio Camino
trophy-bosses_10 = Terror de los Jefes
trophy-streak_15 = Impecable
trophy-fruits_500 = Huerto
trophy-challenge_won = Campeón
trophy-level_30 = La Caja Entera
trophy-race_1 = En Primera Fila
trophy-courses_3 = Grand Slam
trophy-parties_1 = Que Empiece la Fiesta
trophy-party_wins_5 = Alma de la Fiesta
trophy-time_attack_200 = Contra el Reloj
trophy-ghosts_3 = Cazador de Fantasmas
goal-runs = Juega { $n } partidas
goal-donuts =
    { $n ->
        [one] Termina una dona
       *[other] Termina { $n } donas
    }
goal-bosses =
    { $n ->
        [one] Vence a un jefe
       *[other] Vence a { $n } jefes
    }
goal-fruits = Dale a { $n } frutas
goal-perfects = Logra { $n } Perfectos
goal-streak = Logra { $n } Perfectos seguidos
goal-endless_level = Llega al nivel { $n } en Sin fin
goal-score = Logra { $n } puntos en una partida
goal-challenge_levels = Supera { $n } niveles del Desafío
goal-challenge_wins = Completa el Desafío
goal-daily_runs = Juega { $n } retos diarios
goal-gift_streak = Recoge el regalo { $n } días seguidos
goal-purchases = Compra un dulce
goal-race_wins = Gana una carrera
goal-courses = Gana en las { $n } pistas
goal-parties = Termina una fiesta
goal-party_wins = Gana { $n } fiestas
goal-time_attack_score = Logra { $n } puntos en Contrarreloj
goal-ghosts_beaten = Vence a { $n } fantasmas

## Settings
music = Música
sound = Sonido
vibration = Vibración
reduced-motion = Menos movimiento
left-handed = Modo zurdo
language = Idioma
system-language = Sistema
audio-delay = Retraso de audio
data-sharing = Compartir datos
credits = Créditos
calibrate-how = ¿La dona se adelanta a la música? Toca la dona cada vez que oigas el clic.
calibrated = ¡Listo! El retraso quedó ajustado.
calibration-sloppy = Esos toques fueron muy irregulares. Escucha el clic e inténtalo de nuevo.
credits-text =
    Hit The Donut está hecho con Rust y Bevy, y es libre bajo la licencia MIT o Apache 2.0.

    La fuente es Fredoka, de The Fredoka Project Authors.

    Las canciones suenan con FluidR3, de Frank Wen. Algunas son arreglos de melodías de dominio público.

    Un modelo de IA hizo las traducciones al español, portugués e indonesio.

    A continuación, las licencias completas.

## Privacy
privacy = Tu privacidad
privacy-policy = Política de privacidad
report-ad = Denunciar anuncio
consent = ¿Nos permites, a nosotros y a nuestros socios ({ $n }), saber cómo juegas, y que se elijan anuncios para ti? Se usa un identificador de tu dispositivo. Si rechazas, no se envía nada sobre cómo juegas, los anuncios no se personalizan y el juego sigue igual. Puedes cambiarlo en Ajustes.
consent-child = ¿Podemos, con nuestros socios ({ $n }), hacer estadísticas de cómo se juega? No se usa nada que te identifique a ti ni a tu dispositivo. Si rechazas, no se envía nada sobre cómo juegas y el juego sigue igual. Puedes cambiarlo en Ajustes.
consent-no-ads = ¿Podemos nosotros y nuestro socio ({ $n }) saber cómo juegas? Se usa un identificador aleatorio. Si rechazas, no se nos envía nada sobre tu partida y el juego es el mismo. Puedes cambiarlo en Ajustes.
accept = Aceptar
decline = Rechazar

## Notices
your-save = Tu progreso
save-restored = Tu partida guardada estaba dañada, así que volvimos a su última copia buena.
save-unreadable = No se pudo leer tu partida guardada ni su copia. Las conservamos aparte y empezó una partida nueva.
already-open = Ya está abierto
already-open-text = Hit The Donut ya está abierto en otra ventana. Juega allí para no perder tu progreso.
save-unreachable = Tu partida no se pudo leer ahora. Está a salvo, y lo que juegues se le sumará cuando se pueda leer.
save-recovered = El progreso que antes no se pudo leer ha vuelto, junto con todo lo que has jugado desde entonces.
save-newer = Tu partida guardada es de una versión más nueva. La conservamos aparte, intacta. Actualiza el juego para usarla.
save-failed = No se puede guardar el progreso. ¿Falta espacio?
welcome-back = ¡Hola de nuevo!
run-unfinished = Tu última partida quedó a medias. ¿La retomas desde el inicio del nivel { $n }?
update = Actualizar
update-wanted = Hay una versión nueva del juego. Actualízalo cuando puedas.

## Sharing, moving progress and the playable ad
copied = ¡Copiado! Pégalo donde quieras.
share-link = Hice { $n } en Hit The Donut. Compite contra mi fantasma:
share-result = Hit The Donut, { $n }. ¿Puedes ganarme?
beat-me = ¿Puedes ganarme?
transfer = Mover progreso
transfer-how = Envía tu código y pégalo en esta página en el otro dispositivo o navegador. El juego guarda lo mejor de ambos: cada dulce, trofeo y récord.
send-progress = Enviar mi código
paste-progress = Pegar un código
progress-moved = ¡Tu progreso ya está aquí!
progress-missing = No hay un código de progreso en el portapapeles. Cópialo primero.
progress-newer = Ese código es de una versión más nueva. Actualiza el juego primero.
install = Instalar
install-pitch = ¡Te esperan más canciones, jefes y carreras!
