//! The page's files, which are part of the binary.

macro_rules! files {
    ($($name:literal)*) => {
        [$(($name, include_str!(concat!("../page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = &files!(
    "index.html" "style.css" "icon.svg" "address.js" "api.js" "cast.js" "clipping.js" "dom.js" "feed.js"
    "framing.js" "keys.js" "link.js" "look.js" "main.js" "scoreboard.js" "stage.js" "survey.js" "token.js"
    "transport.js" "values.js" "vector.js" "video.js" "watch.js" "events/kinds.js" "events/list.js" "events/rows.js"
    "events/sentence.js" "events/ticker.js" "panels/compare.js" "panels/display.js" "panels/evidence.js"
    "panels/fields.js" "panels/globals.js" "panels/graph.js" "panels/inspector.js" "panels/roster.js"
    "panels/side.js" "panels/warnings.js" "picture/boxes.js" "picture/camera.js" "picture/ghosts.js"
    "picture/level.js" "picture/picture.js" "picture/sketch-bodies.js" "picture/sketch-level.js"
    "picture/solid-bodies.js" "picture/solid-level.js" "picture/solid.js" "picture/tags.js" "picture/trails.js"
    "picture/view.js" "store/browser.js" "store/listing.js" "store/report.js" "timeline/chapters.js"
    "timeline/strip.js" "timeline/timeline.js" "timeline/zoom.js" "vendor/mediabunny.js" "vendor/three.js"
);

/// The strings of each language, with English first.
pub(crate) const LANGUAGES: [(&str, &str); 2] =
    [("en", include_str!("../page/strings/en.json")), ("es", include_str!("../page/strings/es.json"))];

/// A file's media type and content.
pub(crate) fn file(name: &str) -> Option<(&'static str, &'static str)> {
    let (_, content) = FILES.iter().find(|(known, _)| *known == name)?;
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
