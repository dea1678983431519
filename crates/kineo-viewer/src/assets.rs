//! The page's files, which are part of the binary.

use std::sync::LazyLock;

macro_rules! files {
    ($($name:literal)*) => {
        [$(($name, include_str!(concat!("../page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = &files!(
    "style.css" "icon.svg" "address.js" "api.js" "cast.js" "clipping.js" "dom.js" "feed.js"
    "framing.js" "keys.js" "link.js" "look.js" "main.js" "scoreboard.js" "stage.js" "survey.js" "token.js"
    "transport.js" "values.js" "vector.js" "video.js" "watch.js" "events/kinds.js" "events/list.js" "events/rows.js"
    "events/sentence.js" "events/ticker.js" "panels/bare-angles.js" "panels/compare.js" "panels/display.js"
    "panels/evidence.js" "panels/fields.js" "panels/globals.js" "panels/graph.js" "panels/inspector.js"
    "panels/roster.js" "panels/side.js" "panels/warnings.js" "picture/boxes.js" "picture/camera.js"
    "picture/ghosts.js" "picture/level.js" "picture/picture.js" "picture/sketch-bodies.js" "picture/sketch-level.js"
    "picture/solid-bodies.js" "picture/solid-level.js" "picture/solid.js" "picture/tags.js" "picture/trails.js"
    "picture/view.js" "store/browser.js" "store/listing.js" "store/report.js" "timeline/chapters.js"
    "timeline/strip.js" "timeline/timeline.js" "timeline/zoom.js" "vendor/mediabunny.js" "vendor/three.js"
);

/// The strings of each language, with English first.
pub(crate) const LANGUAGES: [(&str, &str); 2] =
    [("en", include_str!("../page/strings/en.json")), ("es", include_str!("../page/strings/es.json"))];

/// The page loads these only once it needs them.
const LATER: [&str; 3] = ["vendor/", "picture/solid", "video.js"];

/// It names every module at once. Otherwise a browser finds them one import at a time.
static INDEX: LazyLock<String> = LazyLock::new(|| {
    let is_needed = |name: &&str| name.ends_with(".js") && !LATER.iter().any(|start| name.starts_with(start));
    let modules = FILES.iter().map(|&(name, _)| name).filter(is_needed);
    let links: String = modules.map(|name| format!(r#"<link rel="modulepreload" href="{name}" />"#)).collect();
    include_str!("../page/index.html").replace("<!-- modules -->", &links)
});

/// A file's media type and content.
pub(crate) fn file(name: &str) -> Option<(&'static str, &'static str)> {
    let listed = || Some(FILES.iter().find(|(known, _)| *known == name)?.1);
    let content = if name == "index.html" { INDEX.as_str() } else { listed()? };
    let kind = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((kind, content))
}

#[test]
fn every_language_has_every_string_with_the_same_blanks() {
    let blanks = |json: &str| {
        let strings: std::collections::BTreeMap<String, String> = serde_json::from_str(json).unwrap();
        let names = |text: &str| text.split(['{', '}']).skip(1).step_by(2).map(String::from).collect();
        strings.into_iter().map(|(key, text)| (key, names(&text))).collect::<Vec<(_, std::collections::BTreeSet<_>)>>()
    };
    assert!(LANGUAGES.iter().all(|(_, json)| blanks(json) == blanks(LANGUAGES[0].1)));
    for (name, source) in FILES.iter().filter(|(name, _)| !name.starts_with("vendor/")) {
        for key in source.split("say(\"").skip(1).filter_map(|rest| rest.split('"').next()) {
            assert!(LANGUAGES[0].1.contains(&format!("\"{key}\":")), "{name} uses `{key}`");
        }
    }
}
