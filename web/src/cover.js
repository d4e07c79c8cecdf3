// What the page shows in place of the game: the progress bar, or a message with a way on.

const WORDS = {
  en: {
    retry: "Try again",
    here: "Play here",
    download: "The game could not be downloaded. Check your connection.",
    graphics: "This browser cannot draw the game. It needs WebGL 2.",
    crash: "Something went wrong. Your saved progress is safe.",
    elsewhere: "The game is open in another tab.",
    paste: "Paste the code:",
    copy: "Copy this:",
  },
  es: {
    retry: "Reintentar",
    here: "Jugar aquí",
    download: "No se pudo descargar el juego. Revisa tu conexión.",
    graphics: "Este navegador no puede mostrar el juego. Necesita WebGL 2.",
    crash: "Algo salió mal. Tu progreso guardado está a salvo.",
    elsewhere: "El juego está abierto en otra pestaña.",
    paste: "Pega el código:",
    copy: "Copia esto:",
  },
  pt: {
    retry: "Tentar de novo",
    here: "Jogar aqui",
    download: "Não foi possível baixar o jogo. Verifique sua conexão.",
    graphics: "Este navegador não consegue mostrar o jogo. Ele precisa de WebGL 2.",
    crash: "Algo deu errado. Seu progresso salvo está seguro.",
    elsewhere: "O jogo está aberto em outra aba.",
    paste: "Cole o código:",
    copy: "Copie isto:",
  },
  id: {
    retry: "Coba lagi",
    here: "Main di sini",
    download: "Game gagal diunduh. Periksa koneksimu.",
    graphics: "Browser ini tidak bisa menampilkan game. Perlu WebGL 2.",
    crash: "Terjadi kesalahan. Progres yang tersimpan aman.",
    elsewhere: "Game ini terbuka di tab lain.",
    paste: "Tempel kodenya:",
    copy: "Salin ini:",
  },
};

export const words = Object.entries(WORDS).find(([tag]) => navigator.language.split("-")[0] === tag)?.[1] ?? WORDS.en;

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {number} share */
export function showProgress(share) {
  element("filled").style.width = `${6 + 94 * share}%`;
}

export function uncover() {
  element("cover").hidden = true;
}

/** Its button loads the page again. @param {string} message */
export function showMessage(message, button = words.retry) {
  element("cover").hidden = false;
  element("bar").hidden = true;
  Object.assign(element("message"), { textContent: message, hidden: false });
  Object.assign(element("again"), { textContent: button, hidden: false, onclick: () => location.reload() });
}
