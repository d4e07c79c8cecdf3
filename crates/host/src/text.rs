//! Other people's text in our messages.

/// Someone's text, short enough to show inside a message.
pub fn quoted(text: &str) -> String {
    let start: String =
        text.chars().take(60).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("\"{start}{}\"", if text.chars().nth(60).is_some() { "…" } else { "" })
}
