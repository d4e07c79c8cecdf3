//! Turns a share link, pasted as it is, into the link that gives the file.

use url::Url;

pub fn direct_link(link: &Url) -> Url {
    rewritten(link).unwrap_or_else(|| link.clone())
}

fn rewritten(link: &Url) -> Option<Url> {
    let path: Vec<_> = link.path_segments()?.collect();
    let after = |word: &str| {
        path.iter()
            .position(|segment| *segment == word)
            .and_then(|place| path.get(place + 1).copied())
    };
    let parameter = |name: &str| {
        let fragment = url::form_urlencoded::parse(link.fragment().unwrap_or_default().as_bytes());
        fragment
            .chain(link.query_pairs())
            .find(|(key, _)| key == name)
            .map(|(_, value)| value.into_owned())
    };
    let (base, mut query) = match link.host_str()? {
        "docs.google.com" if path.first() == Some(&"spreadsheets") && !path.contains(&"gviz") => {
            match after("d")? {
                "e" => (
                    format!("https://docs.google.com/spreadsheets/d/e/{}/pub", after("e")?),
                    vec![("output", "csv".to_owned())],
                ),
                id => (
                    format!("https://docs.google.com/spreadsheets/d/{id}/export"),
                    vec![("format", "csv".to_owned())],
                ),
            }
        }
        "drive.google.com" => {
            let id = after("d").map(str::to_owned).or_else(|| parameter("id"))?;
            (
                "https://drive.google.com/uc".to_owned(),
                vec![("export", "download".to_owned()), ("id", id)],
            )
        }
        "www.dropbox.com" | "dropbox.com" => {
            (format!("https://www.dropbox.com{}", link.path()), vec![("dl", "1".to_owned())])
        }
        _ => return None,
    };
    // These name the tab or grant access, so they must survive.
    query.extend(
        ["gid", "resourcekey", "rlkey"]
            .into_iter()
            .filter_map(|name| Some((name, parameter(name)?))),
    );
    Url::parse_with_params(&base, query).ok()
}
