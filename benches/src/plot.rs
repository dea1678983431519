//! A bar chart, as SVG.

use std::fmt::Write;

const COLOURS: [&str; 6] = ["#0b7285", "#2f9e44", "#66c2d0", "#e8890c", "#868e96", "#c5cad0"];
const LEFT: f64 = 160.0;
const WIDTH: f64 = 540.0;
const BAR: f64 = 11.0;

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

/// One group of bars for each row, with a bar for each of `series`.
pub(crate) fn bars(title: &str, series: &[&str], rows: &[(&str, Vec<f64>)]) -> String {
    let longest = rows.iter().flat_map(|(_, values)| values).copied().fold(0.0, f64::max);
    let pitch = (series.len() as f64 + 1.2) * BAR;
    let (width, height) = (LEFT + WIDTH + 60.0, 64.0 + pitch * rows.len() as f64);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height:.0}" width="{width}" font-family="sans-serif" font-size="12" fill="#212529">
<rect width="100%" height="100%" fill="#fff"/>
<text x="12" y="22" font-size="14" font-weight="bold">{}</text>
"##,
        escaped(title)
    );
    for (index, (name, colour)) in series.iter().zip(COLOURS).enumerate() {
        let x = 12.0 + 124.0 * index as f64;
        _ = writeln!(
            svg,
            r#"<rect x="{x}" y="34" width="11" height="11" fill="{colour}"/><text x="{}" y="44">{}</text>"#,
            x + 16.0,
            escaped(name)
        );
    }
    for (index, (name, values)) in rows.iter().enumerate() {
        let top = 62.0 + pitch * index as f64;
        _ = writeln!(
            svg,
            r#"<text x="{}" y="{:.1}" text-anchor="end">{}</text>"#,
            LEFT - 8.0,
            top + pitch / 2.0 - 2.0,
            escaped(name)
        );
        for (bar, (value, colour)) in values.iter().zip(COLOURS).enumerate() {
            let (y, length) = (top + BAR * bar as f64, WIDTH * value / longest);
            _ = write!(
                svg,
                r#"<rect x="{LEFT}" y="{y:.1}" width="{length:.1}" height="{}" fill="{colour}"/>"#,
                BAR - 1.0
            );
            _ = writeln!(
                svg,
                r#"<text x="{:.1}" y="{:.1}" font-size="10">{value:.1}</text>"#,
                LEFT + length + 4.0,
                y + 8.5
            );
        }
    }
    svg + "</svg>\n"
}
