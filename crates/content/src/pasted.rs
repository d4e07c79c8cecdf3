//! Bytes as a code that survives being pasted through chats and mail.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

pub struct Wrapper {
    pub prefix: &'static str,
    /// In bytes, of the whole message.
    pub longest_paste: usize,
}

impl Wrapper {
    pub fn wrap(&self, bytes: &[u8]) -> String {
        format!("{}{}.", self.prefix, URL_SAFE_NO_PAD.encode(bytes))
    }

    /// The bytes of the code that is somewhere in `message`, which a mail program may have wrapped.
    pub fn find<E>(&self, message: &str, missing: E, damaged: E) -> Result<Vec<u8>, E> {
        let (_, rest) = message
            .split_once(self.prefix)
            .filter(|_| message.len() <= self.longest_paste)
            .ok_or(missing)?;
        let code: String =
            rest.chars().take_while(|&c| c != '.').filter(|c| !c.is_whitespace()).collect();
        URL_SAFE_NO_PAD.decode(code).map_err(|_| damaged)
    }
}
